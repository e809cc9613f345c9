-- Tab-separated ratings, cleaned by a Python script.
-- @param input The folder that holds the ratings
-- @param cleaner The path of weekday.py
-- @default cleaner schemas/ratings/weekday.py

ADD FILE ${hivevar:cleaner};

CREATE TEMPORARY EXTERNAL TABLE rating_lines (user_id int, film_id int, stars int, epoch bigint)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${hivevar:input}';

CREATE TABLE IF NOT EXISTS ratings (user_id int, film_id int, stars int, weekday int)
STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY');

INSERT OVERWRITE TABLE ratings
SELECT TRANSFORM (user_id, film_id, stars, epoch) USING 'python3 weekday.py' AS (user_id, film_id, stars, weekday)
FROM rating_lines;

SELECT * FROM ratings LIMIT 10;
