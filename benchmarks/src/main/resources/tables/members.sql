-- columns: member BIGINT, email STRING, country STRING, joined DATE
SELECT n AS member, 'member' || n || '@mail' || hash(n) % 500 || '.example' AS email,
  'country ' || floor(pow(hash(n, 1) / 2e19, 3) * 150)::INT AS country,
  DATE '2018-01-01' + (hash(n, 2) % 2900)::INT AS joined
FROM range(ROW_COUNT // 10) numbers(n)
