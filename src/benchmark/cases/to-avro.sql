-- Avro as the target. Spark's download has no Avro source of its own, so it uses Hive's SerDe.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target STORED AS AVRO AS SELECT * FROM sales;
-- for: reader
CREATE EXTERNAL TABLE ${view} (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
STORED AS AVRO LOCATION '${output}';
