package dev.forager.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.embedded.MetastoreServer;
import dev.forager.cli.Site;
import dev.forager.runners.Homes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark SQL, and the clients of older releases of Hive, on a served warehouse. */
class OtherClientsIT {
  @TempDir Path folder;
  private Site site;
  private MetastoreServer server;

  @BeforeEach
  void serve() {
    site = new Site(folder);
    server = MetastoreServer.start(site.warehouse(), null, 0);
    site.run(
        "CREATE TABLE t (n int) PARTITIONED BY (k string) STORED AS ORC; INSERT INTO t VALUES (1, 'a'), (2, 'b')");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private String uri() {
    return "thrift://127.0.0.1:" + server.port();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.3.9", "3.1.3"})
  void servesTheClientOf(String version) throws Exception {
    HiveRelease hive = new HiveRelease(version, folder);

    assertThat(output(hive.start("OldClient.java", uri()), hive.log()))
        .filteredOn(line -> line.startsWith("> "))
        .map(line -> line.substring(2))
        .containsExactly(
            "exists [true, false]",
            "tables [1]",
            "schema [2]",
            "filtered [2]",
            "pruned [1]",
            "partitions [[k=a, k=b]]",
            "nulls [3]",
            "statistics [1]",
            "statistics [0]",
            "made [[renamed]]",
            "keys [[]]",
            "functions [1]",
            "databases [[default]]",
            "left [[]]");
    assertThat(site.warehouse().resolve("t")).doesNotExist();
  }

  @Test
  void servesSparkSql() throws Exception {
    List<String> rows =
        spark(
            """
            SELECT 'read', sum(n) FROM t WHERE k > 'a';
            INSERT INTO t PARTITION (k='c') VALUES (3);
            INSERT OVERWRITE TABLE t PARTITION (k) VALUES (4, 'a');
            ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS;
            ANALYZE TABLE t PARTITION (k) COMPUTE STATISTICS;
            ALTER TABLE t PARTITION (k='c') RENAME TO PARTITION (k='d');
            ALTER TABLE t DROP PARTITION (k='b');
            ALTER TABLE t ADD COLUMNS (s string);
            MSCK REPAIR TABLE t;
            SHOW TABLE EXTENDED LIKE 'none';
            CREATE TABLE own USING parquet AS SELECT 5 AS n;
            ALTER TABLE own RENAME TO renamed;
            SELECT 'renamed', sum(n) FROM renamed;
            CREATE DATABASE d;
            CREATE TABLE d.h STORED AS ORC AS SELECT 'x' AS s;
            CREATE VIEW d.v AS SELECT * FROM d.h;
            CREATE FUNCTION d.up AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
            SELECT 'called', d.up(s) FROM d.v;
            DROP FUNCTION d.up;
            DROP TABLE d.h;
            DROP DATABASE d CASCADE;
            """);

    assertThat(rows).containsSubsequence("read\t2", "renamed\t5", "called\tX");
    assertThat(site.run("SELECT n, k FROM t; SELECT * FROM renamed; SHOW DATABASES").rows())
        .containsExactly("4\ta", "3\td", "5", "default");

    server.close();
    Path moved = Files.move(site.warehouse(), folder.resolve("moved"));
    server = MetastoreServer.start(moved, null, 0);
    assertThat(spark("SELECT 'moved', sum(n) FROM renamed")).contains("moved\t5");
  }

  /** Spark has older releases of all three libraries, as Hive has. */
  @Test
  void sparkReadsEachBinaryFormat() throws Exception {
    StringBuilder reads = new StringBuilder();
    for (String format : List.of("orc", "parquet", "avro")) {
      site.run(
          "CREATE TABLE as_%1$s STORED AS %1$s AS SELECT '%1$s' s, 1.5D d, CAST(2.5 AS float) f, 0.25BD n, DATE '2024-03-01' t, array(7L) a"
              .formatted(format));
      reads.append("SELECT * FROM as_%s;".formatted(format));
    }

    assertThat(spark(reads.toString()))
        .containsSubsequence(
            "orc\t1.5\t2.5\t0.25\t2024-03-01\t[7]",
            "parquet\t1.5\t2.5\t0.25\t2024-03-01\t[7]",
            "avro\t1.5\t2.5\t0.25\t2024-03-01\t[7]");
  }

  private List<String> spark(String script) throws IOException, InterruptedException {
    Path log = Path.of("target", "spark-sql.log");
    ProcessBuilder spark =
        new ProcessBuilder(
            Homes.spark() + "/bin/spark-sql",
            "--conf",
            "spark.ui.enabled=false",
            "--conf",
            "spark.hadoop.hive.exec.dynamic.partition.mode=nonstrict",
            "--conf",
            "spark.hadoop.hive.metastore.uris=" + uri(),
            "-S",
            "-e",
            script);
    spark.environment().put("JAVA_HOME", Homes.clusterJava().toString());
    spark.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return output(spark.directory(folder.toFile()).redirectError(log.toFile()).start(), log);
  }

  private static List<String> output(Process process, Path log) throws InterruptedException {
    List<String> lines = process.inputReader(UTF_8).lines().toList();
    assertThat(process.waitFor()).as("The status after %s; see %s", lines, log).isZero();
    return lines;
  }
}
