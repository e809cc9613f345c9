-- Every row, in another order.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT * FROM sales ORDER BY sku, id;
-- for: duckdb
COPY (
SELECT * FROM sales ORDER BY sku, id) TO ${output};
