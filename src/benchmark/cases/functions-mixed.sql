-- JSON paths, strings, a hash, conditions, decimals and a filter.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT id, get_json_object(details, '$.campaign') AS campaign,
  cast(get_json_object(details, '$.screen.width') AS int) AS width,
  concat(lower(country), '-', substr(sku, 2)) AS code, md5(cast(customer AS string)) AS pseudonym,
  CASE WHEN price < 100 THEN 'low' WHEN price < 1000 THEN 'middle' ELSE 'high' END AS band,
  cast(price * coalesce(quantity, 1) * 1.19 AS decimal(12,2)) AS gross
FROM sales WHERE score > 0.1;
