-- Whole queries that Hive and Forager must answer alike. Each case begins by selecting its name.
-- queries.tsv is what Apache Hive 4.0.1 printed for this script, on Tez in local mode, in UTC and
-- in an empty warehouse. To record it again with a Hive on the PATH:
--   hive --silent=true --showHeader=false --outputformat=tsv2 -f queries.hql > queries.tsv
CREATE DATABASE planner;
USE planner;
CREATE TABLE hits (
  id int, uid int, path string, ms double, tags array<string>, args map<string,string>,
  client struct<os:string,version:int>)
PARTITIONED BY (dt string);
INSERT INTO hits PARTITION (dt)
SELECT id, uid, path, ms, split(tags, ','), str_to_map(args, '&', '='),
  named_struct('os', os, 'version', version), dt
FROM (
  SELECT stack(6,
    1, 10, '/', 1.5D, 'a,b', 'q=x', 'linux', 6, 'd1',
    2, 20, '/cart', 20D, 'b', 'q=y', 'mac', 14, 'd1',
    3, 10, '/cart', cast(NULL AS double), cast(NULL AS string), cast(NULL AS string), 'linux', 5, 'd1',
    4, cast(NULL AS int), '/', 0.25D, 'c,a,c', 'page=2', 'ios', 17, 'd2',
    5, 30, '/help', 300D, 'd', 'q=z', 'ios', 16, 'd2',
    6, 40, cast(NULL AS string), 7D, 'a', 'page=1', 'mac', 13, 'd3')
    AS (id, uid, path, ms, tags, args, os, version, dt)) given;
CREATE TABLE users (uid bigint, name string, credit decimal(6,2), since date);
INSERT INTO users VALUES
  (10, 'ann', 1.5, '2020-02-29'), (20, 'bob', 20, '2021-01-01'), (20, 'bea', NULL, NULL),
  (50, 'eve', 0.25, '1999-12-31'), (NULL, 'nobody', 7, '2022-06-01');

SELECT '# names in any case, quoted and qualified';
SELECT ID, `path`, Hits.Uid, hits.`dt` FROM HITS;

SELECT '# a table alias and a database name';
SELECT h.id, path FROM planner.hits AS h WHERE h.ms > 1;

SELECT '# struct fields, elements and keys';
SELECT client.os, h.client.version, tags[1], args['q'] FROM hits h;

SELECT '# a table alias that is also a struct column';
SELECT client.id, client.client.os FROM hits client WHERE id < 3;

SELECT '# a star ends with the partition keys';
SELECT * FROM hits;

SELECT '# stars among other items';
SELECT upper(name), u.*, 1, * FROM users u;

SELECT '# a star as the arguments of a call';
SELECT concat_ws('-', *) FROM (SELECT path, dt FROM hits) t;

SELECT '# WHERE sees the column and not the alias of the same name';
SELECT id * 10 AS id FROM hits WHERE id < 3;

SELECT '# aliases that swap two names';
SELECT id, uid FROM (SELECT id AS uid, uid AS id FROM hits) t WHERE uid > 4;

SELECT '# the names of items without an alias';
SELECT `_c0`, os, `_c2` FROM (SELECT id + 1, client.os, length(path) FROM hits) t;

SELECT '# NULL in conditions';
SELECT id FROM hits WHERE NOT (uid = 10 OR ms > 100) OR path IS NULL;

SELECT '# conditions on partition keys';
SELECT id FROM hits WHERE (dt IN ('d1', 'd3') AND id > 2) OR upper(dt) = 'D2' AND id = 4;

SELECT '# no partition matches';
SELECT count(*) FROM hits WHERE dt = 'd9';

SELECT '# subqueries three deep';
SELECT n + 1 FROM (SELECT m * 2 AS n FROM (SELECT id AS m, dt FROM hits WHERE id > 1) a WHERE dt < 'd3') b WHERE n <> 6;

SELECT '# WITH names that use one another';
WITH slow AS (SELECT * FROM hits WHERE ms > 5), late AS (SELECT id, path FROM slow WHERE dt > 'd1')
SELECT * FROM late;

SELECT '# a WITH name hides a table unless its database is named';
WITH users AS (SELECT 'hidden' AS name)
SELECT name FROM users UNION ALL SELECT name FROM planner.users WHERE uid = 10;

SELECT '# a WITH name with a column list, used twice';
WITH w (k, v) AS (SELECT id, path FROM hits)
SELECT a.k, b.k FROM w a JOIN w b ON a.v = b.v AND a.k < b.k;

SELECT '# a lateral view';
SELECT id, tag FROM hits LATERAL VIEW explode(tags) t AS tag;

SELECT '# an outer lateral view of a map';
SELECT id, a.* FROM hits LATERAL VIEW OUTER explode(args) a AS k, v;

SELECT '# two lateral views under a filter';
SELECT id, pos, tag, part FROM hits
LATERAL VIEW posexplode(tags) t AS pos, tag LATERAL VIEW explode(split(path, '/')) p AS part
WHERE pos = 0 AND part <> '';

SELECT '# a table function as the only item';
SELECT inline(array(client)) FROM hits WHERE dt = 'd2';

SELECT '# a union of int and bigint';
SELECT n, typeof(n) FROM (SELECT id AS n FROM hits WHERE id = 1 UNION ALL SELECT uid FROM users) t;

SELECT '# a union of int and decimal';
SELECT n FROM (SELECT id AS n FROM hits WHERE id = 1 UNION ALL SELECT credit FROM users) t;

SELECT '# a union of decimal and double';
SELECT n, typeof(n) FROM (SELECT credit AS n FROM users UNION ALL SELECT ms FROM hits WHERE id < 3) t;

SELECT '# a union of NULL, varchar and string';
SELECT s, typeof(s) FROM (
  SELECT NULL AS s UNION ALL SELECT cast(name AS varchar(2)) FROM users UNION ALL SELECT 'long') t;

SELECT '# a union of date and timestamp';
SELECT d, typeof(d) FROM (
  SELECT since AS d FROM users WHERE uid = 10 UNION ALL SELECT timestamp '2024-01-02 03:04:05') t;

SELECT '# equal branches of a union both count';
SELECT id FROM hits WHERE dt = 'd2' UNION ALL SELECT id FROM hits WHERE dt = 'd2';

SELECT '# an inner join of int to bigint, with repeated and NULL keys';
SELECT id, name FROM hits h JOIN users u ON u.uid = h.uid;

SELECT '# a left join keeps rows that fail the rest of its condition';
SELECT id, name FROM hits h LEFT JOIN users u ON h.uid = u.uid AND h.dt = 'd1' AND u.credit > 2;

SELECT '# a filter after a left join';
SELECT id FROM hits h LEFT OUTER JOIN users u ON h.uid = u.uid WHERE u.name IS NULL;

SELECT '# a join in which NULL matches NULL';
SELECT id, name FROM hits h JOIN users u ON h.uid <=> u.uid WHERE id > 2;

SELECT '# a join of double to decimal';
SELECT id, name FROM hits JOIN users ON ms = credit;

SELECT '# a join on decimals of different scales';
SELECT a.name, b.name FROM users a JOIN users b ON a.credit * 6 = cast(b.credit AS decimal(30,10));

SELECT '# USING lists its column once and first';
SELECT * FROM (SELECT id, uid FROM hits) h JOIN (SELECT name, cast(uid AS int) AS uid FROM users) u USING (uid);

SELECT '# a chain of joins on expressions';
SELECT a.id, name, b.id FROM hits a JOIN users u ON a.uid = u.uid LEFT JOIN hits b ON b.id = a.id + length(name);

SELECT '# LIMIT';
SELECT dt FROM hits WHERE dt = 'd1' LIMIT 2;
SELECT id FROM hits LIMIT 0;
SELECT name FROM users LIMIT 100;

SELECT '# LIMIT with an offset, under a count';
SELECT count(*) FROM (SELECT id FROM hits LIMIT 4, 5) t;

SELECT '# no FROM clause';
SELECT 1 + 1, 7 / 2, 'a' 'b', NULL, typeof(1.50), typeof(1 + 1L);

SELECT '# VALUES in FROM';
SELECT n + 1, s FROM (VALUES (1 AS n, 'one' AS s), (2, 'two')) t;

SELECT '# TRANSFORM with typed columns';
SELECT n + 1, path FROM (SELECT TRANSFORM (id, path) USING 'cat' AS (n int, path string) FROM hits) t;

SELECT '# TRANSFORM without columns gives a key and a value';
SELECT key, value FROM (SELECT TRANSFORM (id, dt) USING 'tr d x' FROM hits) t;

SELECT '# an insert converts each column';
CREATE TABLE converted (s string, n int, d decimal(5,1), f double, t timestamp, day date, c char(4));
INSERT INTO converted SELECT id, ms, ms, cast(id AS string), '2024-02-03 04:05:06', '2024-02-03', dt FROM hits;
SELECT s, n, d, f, t, day, length(c) FROM converted;

SELECT '# an insert with a column list leaves the others NULL';
CREATE TABLE listed (a int, b string, c double);
INSERT INTO listed (c, a) VALUES (1, '2'), (2.5, NULL);
SELECT * FROM listed;

SELECT '# a multi-insert with static and dynamic partitions';
CREATE TABLE fast (id bigint) PARTITIONED BY (dt string);
CREATE TABLE tagged (id int, tag string) PARTITIONED BY (kind string, os string);
FROM (SELECT * FROM hits LATERAL VIEW explode(tags) t AS tag) h
INSERT OVERWRITE TABLE fast PARTITION (dt) SELECT id, dt WHERE ms < 10
INSERT INTO tagged PARTITION (kind = 'web', os) SELECT id, tag, client.os WHERE tag <> 'a';
SELECT * FROM fast;
SELECT * FROM tagged;

SELECT '# CREATE TABLE AS takes the names and types of its query';
CREATE TABLE made AS SELECT uid, credit * 2 AS twice, array(name) AS names FROM users;
SELECT uid, twice, names, typeof(twice), typeof(names) FROM made;

SELECT '# the types of sums and means';
SELECT sum(credit), typeof(sum(credit)), avg(credit), typeof(avg(credit)), typeof(sum(uid)), avg(uid), min(since), max(name) FROM users;

SELECT '# text as a number in a total';
SELECT sum(path), avg(path), sum(client.version || ''), count(DISTINCT uid, path) FROM hits;

SELECT '# aggregates of Hive itself';
SELECT dt, round(stddev(ms), 6), percentile(id, 0.5), sort_array(collect_set(client.os)), round(corr(id, ms), 6) FROM hits GROUP BY dt;

SELECT '# the greatest and the least struct with a NULL field';
SELECT max(struct(uid, id)), min(struct(uid, id)) FROM hits;

SELECT '# the id of a grouping set';
SELECT dt, path, grouping__id, grouping(path), count(*) FROM hits GROUP BY dt, path GROUPING SETS ((dt, path), path, ());

SELECT '# default frames, and the place of NULL';
SELECT id, rank() OVER (ORDER BY uid), rank() OVER (ORDER BY uid DESC), last_value(uid) OVER (ORDER BY dt, id), sum(id) OVER (ORDER BY dt) FROM hits;

SELECT '# a range of days';
SELECT name, count(*) OVER (ORDER BY since RANGE BETWEEN 400 PRECEDING AND CURRENT ROW) FROM users WHERE since IS NOT NULL;
