-- Zstandard text. Spark reads that only with Hadoop's native library, so it gets the plain files.
-- input: zstd
-- for: forager
CREATE EXTERNAL TABLE sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${input}';
-- for: spark
CREATE TEMPORARY VIEW sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
USING csv OPTIONS (path '${data}/tsv', sep '\t', quote '', nullValue '\\N');
-- for: forager spark
CREATE TABLE target ${orc} AS SELECT * FROM sales;
