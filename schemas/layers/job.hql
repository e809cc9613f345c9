-- One day of a click log through four layers: raw lines, de-duplicated detail, sessions, and a summary.
-- Each layer replaces its own day, so the job can be run again.
-- @param input The folder of the click log
-- @param day The day to compute
-- @default day 2024-03-01
-- @pattern day [0-9]{4}-[0-9]{2}-[0-9]{2}

CREATE DATABASE IF NOT EXISTS clicks;
USE clicks;

CREATE TEMPORARY EXTERNAL TABLE raw_clicks (
  event_id string, received timestamp, happened timestamp, visitor string, channel string, page string, amount decimal(10,2))
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'
LOCATION '${hivevar:input}';

CREATE TABLE IF NOT EXISTS detail (event_id string, happened timestamp, visitor string, channel string, page string, amount decimal(10,2))
PARTITIONED BY (day string) STORED AS ORC;

CREATE TABLE IF NOT EXISTS sessions (visitor string, started timestamp, channel string, views bigint, revenue decimal(20,2))
PARTITIONED BY (day string) STORED AS ORC;

CREATE TABLE IF NOT EXISTS summary (channel string, visitors bigint, sessions bigint, bounces bigint, views bigint, revenue decimal(30,2))
PARTITIONED BY (day string) STORED AS ORC;

-- The collector delivers some events twice. The first copy counts.
INSERT OVERWRITE TABLE detail PARTITION (day='${hivevar:day}')
SELECT event_id, happened, visitor, channel, page, amount
FROM raw_clicks
WHERE to_date(happened) = '${hivevar:day}'
QUALIFY row_number() OVER (PARTITION BY event_id ORDER BY received) = 1;

-- A session ends after 30 idle minutes, and belongs to the channel of its first page.
WITH marked AS (
  SELECT *, if(happened <= lag(happened) OVER visit + INTERVAL '30' MINUTE, 0, 1) AS begins
  FROM detail WHERE day = '${hivevar:day}'
  WINDOW visit AS (PARTITION BY visitor ORDER BY happened, event_id)),
numbered AS (
  SELECT *, sum(begins) OVER (PARTITION BY visitor ORDER BY happened, event_id) AS nth FROM marked)
INSERT OVERWRITE TABLE sessions PARTITION (day='${hivevar:day}')
SELECT visitor, min(happened), max(if(begins = 1, channel, NULL)), count(*), coalesce(sum(amount), 0)
FROM numbered GROUP BY visitor, nth;

INSERT OVERWRITE TABLE summary PARTITION (day='${hivevar:day}')
SELECT if(grouping(channel) = 1, 'all', channel), count(DISTINCT visitor), count(*), sum(if(views = 1, 1, 0)), sum(views), sum(revenue)
FROM sessions WHERE day = '${hivevar:day}'
GROUP BY ROLLUP (channel);

SELECT * FROM summary WHERE day = '${hivevar:day}' ORDER BY views DESC, channel;
