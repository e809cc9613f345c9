-- Apache or nginx access logs in the combined format or nginx's main format, typed and partitioned by day (UTC).
-- @param input The folder that holds the logs

SET hive.local.time.zone=UTC;

-- The groups for method and path are optional: a request may be empty, or not HTTP at all.
-- nginx's main format has one more field at the end, X-Forwarded-For, which is left out.
CREATE TEMPORARY EXTERNAL TABLE access_log (
  ip string, time_local string, method string, path string, status int, bytes bigint, referer string, agent string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
WITH SERDEPROPERTIES ('input.regex' =
  '(\\S+) \\S+ .+? \\[([^\\]]+)\\] "(?:([A-Z]+) ((?:[^"\\\\]|\\\\.)+?) HTTP/[0-9.]+|(?:[^"\\\\]|\\\\.)*)" (\\d{3}) (\\d+|-) "((?:[^"\\\\]|\\\\.)*)" "((?:[^"\\\\]|\\\\.)*)"(?: "(?:[^"\\\\]|\\\\.)*")?')
LOCATION '${hivevar:input}';

CREATE TABLE IF NOT EXISTS visits (
  seen timestamp, ip string, method string, path string, status int, bytes bigint, referer_host string, agent string)
PARTITIONED BY (day string)
STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY');

-- Each run adds the lines that no run has loaded before. An overwrite would let one late line
-- in the next day's file replace its whole day.
SET forager.incremental=true;

INSERT INTO visits PARTITION (day)
SELECT from_unixtime(epoch), ip, method, path, status, bytes, parse_url(referer, 'HOST'), agent,
       from_unixtime(epoch, 'yyyy-MM-dd')
FROM (SELECT *, unix_timestamp(time_local, 'dd/MMM/yyyy:HH:mm:ss Z') AS epoch FROM access_log) hits
WHERE path IS NULL OR path NOT LIKE '/static/%';

SELECT seen, ip, method, path, status FROM visits LIMIT 10;
