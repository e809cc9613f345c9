-- Four bzip2 files, which Spark may also split.
-- include: sources/tsv.sql
-- input: tsv-bzip2
-- for: forager spark
CREATE TABLE target ${orc} AS SELECT * FROM sales;
