-- Lazy quantifiers, optional groups and an alternation, on lines that are often not ASCII.
-- input: application
-- for: forager spark
CREATE EXTERNAL TABLE entries (
  stamp string, millis int, severity string, thread string, logger string, message string, took int)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe' WITH SERDEPROPERTIES ('input.regex' =
  '^(.+?),(\\d+) (DEBUG|INFO|WARN|ERROR) (?:\\[(.*?)\\] )?([\\w.]+) - (.*?)(?: took=(\\d+)ms)?$')
LOCATION '${input}';
CREATE TABLE target ${orc} AS SELECT * FROM entries;
