-- One level of JSON, with escapes in some strings.
-- input: json-flat
-- for: forager
CREATE EXTERNAL TABLE sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' LOCATION '${input}';
-- for: spark
CREATE TEMPORARY VIEW sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
USING json OPTIONS (path '${input}');
-- for: duckdb
CREATE VIEW sales AS FROM read_ndjson('${input}/*', columns = {
  id: 'bigint', sold: 'timestamp', customer: 'int', country: 'text', sku: 'text', title: 'text',
  url: 'text', price: 'decimal(10,2)', quantity: 'int', score: 'double', details: 'text'});
-- for: forager spark
CREATE TABLE target ${orc} AS SELECT * FROM sales;
-- for: duckdb
COPY (FROM sales) TO ${output};
