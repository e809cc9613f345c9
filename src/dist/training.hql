-- With the shipped jobs, this loads the classes that most scripts need. See list-classes.
SET forager.incremental=false;
CREATE DATABASE training;
USE training;
CREATE EXTERNAL TABLE numbers (n int, text string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION 'numbers';
CREATE TABLE lookup (n int, name string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
INSERT INTO lookup VALUES (1, 'one');
CREATE TABLE wide STORED AS ORC AS
SELECT numbers.n, name, split(text, '-')[0] AS a, regexp_replace(text, 'a', 'b') AS b, lower(concat(text, trim(text))) AS c,
       CASE WHEN numbers.n % 2 = 0 THEN 1.5 * numbers.n ELSE 0 END AS d, coalesce(get_json_object(name, '$.a'), md5(name)) AS e
FROM numbers LEFT JOIN lookup ON numbers.n = lookup.n
WHERE numbers.n < 5 OR numbers.n BETWEEN 249990 AND 250000 OR text IN ('a', 'b') OR text RLIKE '^x';
CREATE TABLE columns_file STORED AS PARQUET AS SELECT * FROM wide;
CREATE TABLE totals STORED AS ORC AS
SELECT a.text, count(*) AS n, count(DISTINCT a.n) AS m, sum(a.gap) AS gaps, avg(b.d) AS mean, max(b.c) AS c, min(a.nth) AS nth
FROM (SELECT n, text, n - lag(n) OVER w AS gap, row_number() OVER w AS nth, sum(n) OVER w AS running
      FROM numbers WHERE n < 100 WINDOW w AS (PARTITION BY text ORDER BY n DESC)) a
FULL JOIN wide b ON a.n = b.n
WHERE a.n IN (SELECT n FROM lookup) GROUP BY a.text ORDER BY n;
SELECT name, sum(d) AS total FROM wide GROUP BY ROLLUP (name) ORDER BY total LIMIT 3;
SET forager.incremental=true;
INSERT INTO lookup SELECT * FROM numbers WHERE n = 2;
SELECT count(*) FROM wide;
SHOW TABLES;
DROP TABLE wide;
