-- Date and time functions.
-- include: sources/tsv.sql
-- for: forager spark
CREATE TABLE target ${orc} AS
SELECT id, to_date(sold) AS sold_on, hour(sold) AS sold_hour, date_format(sold, 'yyyyMMddHH') AS slot,
  unix_timestamp(cast(sold AS string), 'yyyy-MM-dd HH:mm:ss') AS epoch,
  from_unixtime(1700000000 + customer, 'yyyy/MM/dd HH:mm') AS joined,
  date_add(to_date(sold), quantity) AS due, datediff(sold, '2020-01-01') AS age,
  from_utc_timestamp(sold, 'Asia/Tokyo') AS in_tokyo
FROM sales;
