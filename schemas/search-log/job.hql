-- Search logs in GBK, whose date is in the file's name (search.20240301.log).
-- @param input The folder that holds the logs

-- Only tabs split fields, since queries hold spaces and commas. Rank and click order are split by
-- a space in some layouts. User ids keep their leading zeros.
CREATE TEMPORARY EXTERNAL TABLE search_log (
  time string, user_id string, keyword string, result_rank int, click_order int, url string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
WITH SERDEPROPERTIES (
  'input.regex' = '([^\\t]+)\\t([^\\t]+)\\t\\[([^\\t]*)\\]\\t(\\d+)[ \\t](\\d+)\\t([^\\t]*)',
  'serialization.encoding' = 'GBK')
LOCATION '${hivevar:input}';

CREATE TABLE IF NOT EXISTS searches (
  time string, user_id string, keyword string, result_rank int, click_order int, url string)
PARTITIONED BY (year int, month int, day int)
STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY');

-- Each run adds the lines that no run has loaded before, so a day's files may come at any time.
SET forager.incremental=true;

INSERT INTO searches PARTITION (year, month, day)
SELECT time, user_id, keyword, result_rank, click_order, url,
       cast(substr(stamp, 1, 4) AS int), cast(substr(stamp, 5, 2) AS int), cast(substr(stamp, 7, 2) AS int)
FROM (SELECT *, regexp_extract(INPUT__FILE__NAME, '(\\d{8})[^/]*$', 1) AS stamp FROM search_log) dated;

SELECT * FROM searches LIMIT 10;
