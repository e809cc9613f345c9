-- Every row through a script that does no work.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT TRANSFORM (id, country, sku, title, url, price) USING 'cat'
  AS (id bigint, country string, sku string, title string, url string, price decimal(10,2))
FROM sales;
