-- The access log through ForagerIO.read and write. The input is short, because the DirectRunner
-- holds the rows in memory.
-- include: sources/access.sql
-- input: access-short
-- api: read-write
-- for: forager
SELECT * FROM hits;
-- for: writer
CREATE TABLE target (
  ip string, login string, stamp string, method string, path string, status int, size bigint,
  referrer string, agent string) STORED AS ORC;
-- for: spark
CREATE TABLE target ${orc} AS SELECT * FROM hits;
