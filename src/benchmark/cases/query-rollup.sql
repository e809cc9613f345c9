-- Totals and distinct customers, with subtotals.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT country, sku, count(*) AS sales, count(DISTINCT customer) AS customers, max(price) AS dearest
FROM sales GROUP BY ROLLUP (country, sku);
-- for: duckdb
COPY (
SELECT country, sku, count(*) AS sales, count(DISTINCT customer) AS customers, max(price) AS dearest
FROM sales GROUP BY ROLLUP (country, sku)) TO ${output};
