-- columns: moment TIMESTAMP, address STRING, member BIGINT, url STRING, referrer STRING, agent STRING, status INT, bytes BIGINT
-- A month of a web server's log. A few members and pages take most of the requests.
SELECT TIMESTAMP '2026-03-01' + to_milliseconds(n * 5184000000 // ROW_COUNT) AS moment,
  concat_ws('.', 10, client // 65536, client // 256 % 256, client % 256) AS address,
  CASE WHEN hash(n, 1) % 10 < 3 THEN NULL ELSE client END AS member,
  'https://shop.example/' || ['item', 'search', 'cart', 'help', 'static'][1 + page % 5] || '/' || page
    || CASE WHEN hash(n, 2) % 4 = 0 THEN '?campaign=c' || hash(n, 3) % 50 || '&visit=' || n ELSE '' END AS url,
  CASE WHEN hash(n, 4) % 3 > 0 THEN 'https://site' || hash(n, 5) % 3000 || '.example/from/' || hash(n, 6) % 40 END AS referrer,
  'Mozilla/5.0 (' || ['Linux', 'Windows', 'Android', 'Macintosh'][(1 + hash(client) % 4)::INT] || ') '
    || ['Firefox/', 'Chrome/', 'Safari/', 'Crawlbot/'][(1 + hash(client, 1) % 4)::INT] || hash(client, 2) % 90 AS agent,
  CASE hash(n, 7) % 50 WHEN 0 THEN 500 WHEN 1 THEN 404 WHEN 2 THEN 302 ELSE 200 END AS status,
  (hash(n, 8) % 200000)::BIGINT AS bytes
FROM (
  SELECT n, floor(pow(hash(n, 9) / 2e19, 3) * ROW_COUNT / 10)::BIGINT AS client,
    floor(pow(hash(n, 10) / 2e19, 5) * 200000)::BIGINT AS page
  FROM range(ROW_COUNT // 2) numbers(n))
