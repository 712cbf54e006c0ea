-- columns: token STRING, serial BIGINT, device BIGINT, level DOUBLE
-- Tokens and serials seldom repeat, and one device sends two readings in five.
SELECT md5((hash(n) % ROW_COUNT)::VARCHAR) AS token, (hash(hash(n, 1) % ROW_COUNT) >> 1)::BIGINT AS serial,
  CASE WHEN hash(n, 2) % 5 < 2 THEN 7 ELSE hash(n, 3) % (ROW_COUNT // 10) END::BIGINT AS device,
  (hash(n, 4) >> 16) / 1e12 AS level
FROM range(ROW_COUNT // 2) numbers(n)
