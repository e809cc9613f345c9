-- Spark uses the SerDe too: it matches a line once, and regexp_extract would match once a column.
-- input: access
-- for: forager spark
CREATE EXTERNAL TABLE hits (
  ip string, login string, stamp string, method string, path string, status int, size bigint,
  referrer string, agent string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe' WITH SERDEPROPERTIES ('input.regex' =
  '(\\S+) \\S+ (\\S+) \\[([^\\]]+)\\] "(\\S+) (\\S+) [^"]*" (\\d{3}) (\\d+) "([^"]*)" "([^"]*)"')
LOCATION '${input}';
