-- A text table as the target.
-- include: sources/tsv.sql
-- format: text
-- for: forager
CREATE TABLE target ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' AS SELECT * FROM sales;
-- for: spark
CREATE TABLE target
USING csv OPTIONS (sep '|', quote '', nullValue '\\N', timestampFormat 'yyyy-MM-dd HH:mm:ss')
AS SELECT * FROM sales;
