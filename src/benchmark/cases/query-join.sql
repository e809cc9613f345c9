-- A join of two large sides.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT a.country, count(*) AS sales, count(b.id) AS followed, max(b.price) AS dearest
FROM sales a LEFT JOIN sales b ON a.id + 1 = b.id AND a.country = b.country GROUP BY a.country;
-- for: duckdb
COPY (
SELECT a.country, count(*) AS sales, count(b.id) AS followed, max(b.price) AS dearest
FROM sales a LEFT JOIN sales b ON a.id + 1 = b.id AND a.country = b.country GROUP BY a.country) TO ${output};
