-- columns: id BIGINT, i INT, j INT, sparse INT, x DOUBLE, y DOUBLE, price DECIMAL(12,2), rate DECIMAL(12,2), day DATE, moment TIMESTAMP, digits STRING, moment_text STRING, phrase STRING, document STRING, address STRING, markup STRING, numbers ARRAY<INT>, sizes MAP<STRING,INT>
-- DuckDB's query for the benchmark's rows. The benchmark fills in their number.
SELECT
  id,
  (a % 1000000)::INT AS i,
  (b % 1000 + 1)::INT AS j,
  CASE WHEN c % 10 > 0 THEN (c % 100000)::INT END AS sparse,
  (a % 100000000) / 1000.0::DOUBLE + 1 AS x,
  (b % 1000000) / 1000000.0::DOUBLE AS y,
  ((c % 10000000)::DECIMAL(12, 0) * 0.01)::DECIMAL(12, 2) AS price,
  ((b % 100000 + 1)::DECIMAL(12, 0) * 0.01)::DECIMAL(12, 2) AS rate,
  DATE '1990-01-01' + (a % 15000)::INT AS day,
  moment,
  (c % 100000000)::VARCHAR AS digits,
  moment::VARCHAR AS moment_text,
  first || ' ' || second || ' ' || i || ' ' || upper(first) AS phrase,
  '{"id":' || i || ',"user":{"name":"' || first || '"},"tags":["' || second || '"]}' AS document,
  'https://' || first || '.example.org/' || second || '?id=' || i AS address,
  '<a><b>' || first || '</b><c>' || i || '</c></a>' AS markup,
  [i, j, (c % 1000)::INT, (a % 77)::INT] AS numbers,
  MAP {'width': i, 'height': j} AS sizes
FROM (
  SELECT *,
    words[1 + (a % 8)::INT] AS first,
    words[1 + (b % 8)::INT] AS second,
    TIMESTAMP '1990-01-01' + to_seconds((b % 1200000000)::BIGINT) AS moment
  FROM (
    SELECT range AS id,
      (hash(range) >> 1)::BIGINT AS a,
      (hash(hash(range)) >> 1)::BIGINT AS b,
      (hash(hash(hash(range))) >> 1)::BIGINT AS c,
      ['clover', 'heather', 'lime', 'acacia', 'thyme', 'borage', 'dandelion', 'ivy'] AS words
    FROM range(ROW_COUNT)))
