-- Functions that take text apart.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT id, regexp_extract(url, 'id=(\\d+)', 1) AS item, regexp_replace(title, '[^a-z]+', '-') AS slug,
  split(url, '/')[3] AS area, parse_url(url, 'HOST') AS host, parse_url(url, 'QUERY', 'ref') AS origin
FROM sales;
