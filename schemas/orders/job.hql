-- Orders whose fields are split by the five bytes $@_@$, typed and partitioned by day.
-- @param input The folder that holds the order files

CREATE TEMPORARY EXTERNAL TABLE order_lines (
  id bigint, buyer string, item string, price decimal(10,2), quantity int, placed timestamp, state string)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '$@_@$'
LOCATION '${hivevar:input}';

CREATE TABLE IF NOT EXISTS orders (
  id bigint, buyer string, item string, total decimal(14,2), placed timestamp)
PARTITIONED BY (day date)
STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY');

-- Each run adds the lines that no run has loaded before, so a late order joins its day.
SET forager.incremental=true;

INSERT INTO orders PARTITION (day)
SELECT id, buyer, item, price * quantity, placed, to_date(placed)
FROM order_lines
WHERE state <> 'void';

SELECT * FROM orders LIMIT 10;
