-- Parquet with Snappy as the target.
-- include: sources/tsv.sql
-- format: parquet
-- for: forager
CREATE TABLE target STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'SNAPPY')
AS SELECT * FROM sales;
-- for: spark
CREATE TABLE target USING parquet AS SELECT * FROM sales;
-- for: duckdb
COPY (FROM sales) TO ${output};
