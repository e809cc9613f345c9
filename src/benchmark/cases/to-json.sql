-- JSON lines as the target.
-- include: sources/tsv.sql
-- for: forager
CREATE TABLE target STORED AS JSONFILE AS SELECT * FROM sales;
-- for: spark
CREATE TABLE target USING json OPTIONS (timestampFormat 'yyyy-MM-dd HH:mm:ss') AS SELECT * FROM sales;
-- for: reader
CREATE TEMPORARY VIEW ${view} (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
USING json OPTIONS (path '${output}');
