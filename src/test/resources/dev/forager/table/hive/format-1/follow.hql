CREATE TABLE IF NOT EXISTS followed (n int) STORED AS TEXTFILE;
SET forager.incremental=true;
INSERT INTO followed SELECT n FROM raw;
