-- Quoted CSV as the target.
-- include: sources/tsv.sql
-- for: forager
CREATE TABLE target ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' AS SELECT * FROM sales;
-- for: spark
CREATE TABLE target USING csv OPTIONS (quoteAll true, escape '"', timestampFormat 'yyyy-MM-dd HH:mm:ss')
AS SELECT * FROM sales;
-- for: reader
CREATE TEMPORARY VIEW ${view} (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
USING csv OPTIONS (path '${output}', escape '"');
