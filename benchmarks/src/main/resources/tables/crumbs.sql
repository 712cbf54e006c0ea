-- columns: id BIGINT, member BIGINT, kind STRING, amount DECIMAL(10,2)
-- Each value of the column "file" is a file of its own, with 500 rows.
SELECT n AS id, (hash(n) % (ROW_COUNT // 10))::BIGINT AS member, 'kind ' || hash(n, 1) % 12 AS kind,
  (hash(n, 2) % 100000 / 100)::DECIMAL(10,2) AS amount, n // 500 AS file
FROM range(ROW_COUNT // 10) numbers(n)
