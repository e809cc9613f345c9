-- Quoted fields that hold commas and doubled quotes.
-- input: csv
-- for: forager
CREATE EXTERNAL TABLE sales (
  id string, sold string, customer string, country string, sku string, title string, url string,
  price string, quantity string, score string, details string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '${input}';
-- for: spark
CREATE TEMPORARY VIEW sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
USING csv OPTIONS (path '${input}', escape '"');
-- for: duckdb
CREATE VIEW sales AS FROM read_csv('${input}/*', auto_detect = false, header = false,
  quote = '"', escape = '"', columns = {
  id: 'bigint', sold: 'timestamp', customer: 'int', country: 'text', sku: 'text', title: 'text',
  url: 'text', price: 'decimal(10,2)', quantity: 'int', score: 'double', details: 'text'});
-- for: forager
CREATE TABLE target (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string) ${orc};
INSERT INTO target SELECT * FROM sales;
-- for: spark
CREATE TABLE target ${orc} AS SELECT * FROM sales;
-- for: duckdb
COPY (FROM sales) TO ${output};
