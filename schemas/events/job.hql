-- Nested JSON lines, one row for each event in a line's array.
-- @param input The folder that holds the JSON files

SET hive.local.time.zone=UTC;

-- Column names match keys in any case. A key of another name needs a mapping.
CREATE TEMPORARY EXTERNAL TABLE event_log (
  logs array<struct<name:string, request_id:string, user_id:bigint, device_id:string, server_timestamp:bigint>>,
  level string,
  sent timestamp)
ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe'
WITH SERDEPROPERTIES ('mapping.sent' = 'timestamp')
LOCATION '${hivevar:input}';

CREATE TABLE IF NOT EXISTS events (
  name string, request_id string, user_id bigint, device_id string, received_ms bigint, level string, sent timestamp)
PARTITIONED BY (day date)
STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY');

-- Each run adds the lines that no run has loaded before, so a late event joins its day.
SET forager.incremental=true;

-- OUTER keeps a line whose array is empty.
INSERT INTO events PARTITION (day)
SELECT e.name, e.request_id, e.user_id, e.device_id, e.server_timestamp, level, sent, to_date(sent)
FROM event_log LATERAL VIEW OUTER explode(logs) one AS e;

SELECT * FROM events LIMIT 10;
