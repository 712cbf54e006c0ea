-- Which apiary gave the most honey in 2025? The figures are made up.
-- From the root of the checkout: ./skep -f examples/harvests.hql

CREATE DATABASE IF NOT EXISTS examples;
USE examples;

CREATE TABLE IF NOT EXISTS harvests (day DATE, apiary STRING, hive STRING, kilograms DECIMAL(5,1))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');

LOAD DATA LOCAL INPATH 'examples/harvests.csv' OVERWRITE INTO TABLE harvests;

SET hive.cli.print.header=true;

SELECT apiary, count(DISTINCT hive) AS hives, sum(kilograms) AS kilograms
FROM harvests
WHERE year(day) = 2025
GROUP BY apiary
ORDER BY kilograms DESC;
