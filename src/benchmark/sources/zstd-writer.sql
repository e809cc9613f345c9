-- Writes the input of the zstd case.
-- include: sources/tsv.sql
-- for: forager
SET hive.exec.compress.output=true;
SET mapred.output.compression.codec=org.apache.hadoop.io.compress.ZStandardCodec;
CREATE TABLE target ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' AS SELECT * FROM sales;
