-- The combined log format, by regex.
-- include: sources/access.sql
-- for: forager spark
CREATE TABLE target (
  ip string, login string, stamp string, method string, path string, status int, size bigint,
  referrer string, agent string) ${orc};
INSERT INTO target SELECT * FROM hits;
-- for: duckdb
COPY (
  SELECT * REPLACE (status::int AS status, size::bigint AS size) FROM (
    SELECT unnest(regexp_extract(line,
      '^(\S+) \S+ (\S+) \[([^\]]+)\] "(\S+) (\S+) [^"]*" (\d{3}) (\d+) "([^"]*)" "([^"]*)"$',
      ['ip', 'login', 'stamp', 'method', 'path', 'status', 'size', 'referrer', 'agent']))
    FROM read_csv('${input}/*', auto_detect = false, header = false, delim = '\t', quote = '',
      columns = {line: 'text'}))
) TO ${output};
