-- input: tsv
-- for: forager
CREATE EXTERNAL TABLE sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${input}';
-- for: spark
CREATE TEMPORARY VIEW sales (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
USING csv OPTIONS (path '${input}', sep '\t', quote '', nullValue '\\N');
-- for: duckdb
CREATE VIEW sales AS FROM read_csv('${input}/*', auto_detect = false, header = false,
  delim = '\t', quote = '', nullstr = '\N', columns = {
  id: 'bigint', sold: 'timestamp', customer: 'int', country: 'text', sku: 'text', title: 'text',
  url: 'text', price: 'decimal(10,2)', quantity: 'int', score: 'double', details: 'text'});
