-- A lookup in 20,000 rows, which some keys miss.
-- include: sources/tsv.sql
-- for: forager
CREATE EXTERNAL TABLE products (sku string, category string, brand string)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '${data}/products';
-- for: spark
CREATE TEMPORARY VIEW products (sku string, category string, brand string)
USING csv OPTIONS (path '${data}/products', sep '\t');
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT s.id, s.sold, s.sku, s.price, p.category, p.brand
FROM sales s LEFT JOIN products p ON s.sku = p.sku;
