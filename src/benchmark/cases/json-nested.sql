-- Structs and arrays, with a row for each element.
-- input: json-nested
-- for: forager
CREATE EXTERNAL TABLE orders (
  id bigint, sold timestamp, client struct<id:int,ip:string,place:struct<country:string>>,
  url string, items array<struct<sku:string,quantity:int,tags:array<string>>>)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' LOCATION '${input}';
-- for: spark
CREATE TEMPORARY VIEW orders (
  id bigint, sold timestamp, client struct<id:int,ip:string,place:struct<country:string>>,
  url string, items array<struct<sku:string,quantity:int,tags:array<string>>>)
USING json OPTIONS (path '${input}');
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT id, sold, client.id AS customer, client.ip AS ip, client.place.country AS country, url,
  item.sku AS sku, item.quantity AS quantity, item.tags AS tags
FROM orders LATERAL VIEW explode(items) exploded AS item;
