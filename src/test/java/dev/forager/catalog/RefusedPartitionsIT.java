package dev.forager.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that take only some partition values. */
class RefusedPartitionsIT {
  @ParameterizedTest
  @ValueSource(strings = {"2.3.9", "3.1.3", "4.0.1"})
  void aValueThatTheServerRefusesFailsTheLoadBeforeItsCommit(String version, @TempDir Path folder)
      throws Exception {
    Site site = new Site(folder);
    Path input = site.file("inbox/a", "9\n");
    HiveRelease release = new HiveRelease(version, folder);
    try (HiveRelease.Server server =
        release.serve("hive.metastore.partition.name.whitelist.pattern=[^!]*")) {
      Function<String, Site.Result> run =
          script -> site.command("--metastore", server.uri(), "-e", script);
      String insert = "INSERT INTO t PARTITION (k) VALUES (1, 'plain'), (2, '%s')";
      Site.Result first =
          run.apply("CREATE TABLE t (n int) PARTITIONED BY (k string);" + insert.formatted("café"));
      assertThat(first.status()).as(first.err()).isZero();
      // Derby has no Latin-1 columns, so a constraint refuses what Hive's MySQL schema would.
      var sql = server.process().outputWriter(StandardCharsets.UTF_8);
      sql.append("ALTER TABLE PARTITIONS ADD CHECK (PART_NAME NOT LIKE '%首%')\n").flush();
      assertThat(server.process().inputReader(StandardCharsets.UTF_8).readLine())
          .startsWith("changed");

      assertThat(run.apply(insert.formatted("a!")).err())
          .contains("k=a!", "whitelist", "Nothing was written");
      assertThat(run.apply(insert.formatted("首页")).err())
          .contains("k=首页", "characters", "Nothing was written");
      assertThat(run.apply(insert.formatted("café ")).err()).contains("trim()");
      assertThat(run.apply("LOAD DATA INPATH '@/inbox' INTO TABLE t PARTITION (k='首页')").err())
          .contains("characters");
      assertThat(run.apply("CREATE TABLE c PARTITIONED BY (k) AS SELECT 1 AS n, '首页' AS k").err())
          .contains("characters");

      assertThat(input).exists();
      assertThat(run.apply("SELECT * FROM t; SHOW TABLES").rows())
          .containsExactly("2\tcafé", "1\tplain", "t");
    }
  }
}
