-- The newest sale of each customer and product.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT id, sold, customer, sku, price
FROM (SELECT *, row_number() OVER (PARTITION BY customer, sku ORDER BY id DESC) AS nth FROM sales) t WHERE nth = 1;
-- for: duckdb
COPY (
SELECT id, sold, customer, sku, price
FROM (SELECT *, row_number() OVER (PARTITION BY customer, sku ORDER BY id DESC) AS nth FROM sales) t WHERE nth = 1) TO ${output};
