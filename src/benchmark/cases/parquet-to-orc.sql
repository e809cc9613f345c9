-- The rows of the to-parquet case, as Forager writes them.
-- input: parquet
-- for: forager
CREATE EXTERNAL TABLE sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
STORED AS PARQUET LOCATION '${input}';
-- for: spark
CREATE TEMPORARY VIEW sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
USING parquet OPTIONS (path '${input}');
-- for: forager spark
CREATE TABLE target ${orc} AS SELECT * FROM sales;
