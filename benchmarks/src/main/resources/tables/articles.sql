-- columns: id BIGINT, topic INT, title STRING, body STRING
-- Texts of about 2 KB.
SELECT n AS id, (hash(n) % 40)::INT AS topic, 'Title ' || md5(n::VARCHAR) AS title,
  array_to_string([substr(md5(floor(pow(hash(n, w) / 2e19, 4) * 30000)::VARCHAR), 1, 3 + w % 7) FOR w IN range(200 + n % 200)], ' ') AS body
FROM range(ROW_COUNT // 100) numbers(n)
