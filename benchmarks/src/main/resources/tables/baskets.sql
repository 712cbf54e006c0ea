-- columns: id BIGINT, buyer STRUCT<member:BIGINT,city:STRING>, items ARRAY<STRUCT<sku:INT,quantity:INT,price:DECIMAL(8,2)>>, tags ARRAY<STRING>, options MAP<STRING,STRING>
SELECT n AS id, {'member': (hash(n) % (ROW_COUNT // 10))::BIGINT, 'city': 'city ' || hash(n, 1) % 800} AS buyer,
  [{'sku': (hash(n, k) % 50000)::INT, 'quantity': (1 + hash(k, n) % 4)::INT, 'price': (hash(n + k) % 9000 / 100)::DECIMAL(8,2)} FOR k IN range(n % 7)] AS items,
  ['tag' || hash(n, k, 2) % 60 FOR k IN range(n % 4)] AS tags,
  MAP {'pay': ['card', 'cash', 'gift'][1 + n % 3], 'ship': 'route ' || hash(n, 3) % 25} AS options
FROM range(ROW_COUNT // 5) numbers(n)
