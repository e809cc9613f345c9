-- bzip2, because Spark reads zstd text only with Hadoop's native library.
-- include: sources/tsv.sql
-- input: tsv-bzip2
-- for: forager spark
CREATE TABLE target ${orc} AS SELECT * FROM sales;
