-- Whole JSON lines in one string column, taken apart by json_tuple.
-- input: json-flat
-- for: forager
CREATE EXTERNAL TABLE raw (line string) LOCATION '${input}';
-- for: spark
CREATE TEMPORARY VIEW raw (line string) USING text OPTIONS (path '${input}');
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT cast(id AS bigint) AS id, sold, country, title, url
FROM raw LATERAL VIEW json_tuple(line, 'id', 'sold', 'country', 'title', 'url') fields AS id, sold, country, title, url;
