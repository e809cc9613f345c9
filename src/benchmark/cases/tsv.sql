-- Tab-separated, typed columns.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS SELECT * FROM sales;
-- for: duckdb
COPY (FROM sales) TO ${output};
