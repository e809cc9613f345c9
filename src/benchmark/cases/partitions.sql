-- 500 dynamic partitions, whose rows are mixed all through the input.
-- include: sources/tsv.sql
-- for: forager
CREATE TABLE target (
  id bigint, sold timestamp, customer int, country string, sku string, title string, url string,
  price decimal(10,2), quantity int, score double, details string)
PARTITIONED BY (shard int) ${orc};
INSERT INTO target PARTITION (shard) SELECT s.*, customer % 500 FROM sales s;
-- for: spark
CREATE TABLE target ${orc} PARTITIONED BY (shard) AS SELECT *, customer % 500 AS shard FROM sales;
