-- Keeps one day's raw log in a partition of its own, and the useful fields of that day as ORC.
-- @param input The day's log file, or a folder of them
-- @param day The day that the log covers
-- @default day 2024-03-01
-- @pattern day [0-9]{4}-[0-9]{2}-[0-9]{2}

CREATE DATABASE IF NOT EXISTS site;
USE site;

-- Every field but the request body is quoted. The groups leave the quotes out.
CREATE EXTERNAL TABLE IF NOT EXISTS raw_log (
  ip string, remote_user string, time_local string, request string, status int, bytes bigint,
  body string, referer string, agent string, forwarded_for string, host string)
PARTITIONED BY (day string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
WITH SERDEPROPERTIES ('input.regex' =
  '"([^"]*)" "([^"]*)" "([^"]*)" "((?:[^"\\\\]|\\\\.)*)" "(\\d{3})" "(\\d+|-)" (.*?) "((?:[^"\\\\]|\\\\.)*)" "((?:[^"\\\\]|\\\\.)*)" "([^"]*)" "([^"]*)"');

CREATE TABLE IF NOT EXISTS requests (ip string, time_local string, request string, status int, bytes bigint, forwarded_for string)
PARTITIONED BY (day string)
STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY');

LOAD DATA LOCAL INPATH '${hivevar:input}' OVERWRITE INTO TABLE raw_log PARTITION (day='${hivevar:day}');

INSERT OVERWRITE TABLE requests PARTITION (day='${hivevar:day}')
SELECT ip, time_local, request, status, bytes, forwarded_for FROM raw_log WHERE day = '${hivevar:day}';

SELECT * FROM requests WHERE day = '${hivevar:day}' LIMIT 10;
