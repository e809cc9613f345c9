package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BucketedLoadsTest {
  private static final String BUCKET =
      "regexp_extract(INPUT__FILE__NAME, '/0*([0-9]+)_0[^/]*$', 1)";

  /** Version 1 hashes an int to itself. */
  private static final String SORTED =
      "CREATE TABLE t (n int) CLUSTERED BY (n) SORTED BY (n DESC) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='1');";

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  @Test
  void eachLoadAddsToTheBucketsOfEachPartition() {
    List<String> rows =
        site.run(
                """
                CREATE TABLE t (n int) PARTITIONED BY (p string) CLUSTERED BY (n) INTO 4 BUCKETS
                STORED AS ORC TBLPROPERTIES ('bucketing_version'='1');
                INSERT INTO t VALUES (1, 'a'), (5, 'a'), (6, 'b'), (NULL, 'b');
                INSERT INTO t PARTITION (p='a') VALUES (9), (3);
                SELECT concat_ws(' ', p, %s, nvl(string(n), '-')) FROM t;
                """
                    .formatted(BUCKET))
            .rows();

    assertThat(rows)
        .containsExactlyInAnyOrder("a 1 1", "a 1 5", "a 1 9", "a 3 3", "b 2 6", "b 0 -");
    assertThat(site.files("t")).hasSize(5);
  }

  @Test
  void newTablesHashWithMurmur() {
    List<String> rows =
        site.run(
                """
                CREATE TABLE t (s string) CLUSTERED BY (s) INTO 8 BUCKETS;
                INSERT INTO t VALUES ('ann'), ('bob'), ('首页'), ('');
                SELECT %s = pmod(murmur_hash(s) & 2147483647, 8) FROM t;
                """
                    .formatted(BUCKET))
            .rows();

    assertThat(rows).containsExactly("true", "true", "true", "true");
  }

  @Test
  void loadDataTakesOnlyFilesThatAreBucketsAlready() {
    site.run(SORTED);
    site.file("raw/a.txt", "1\n");
    site.file("high/000004_0", "4\n");
    site.file("mixed/000001_0", "5\n2\n");
    site.file("unsorted/000001_0", "1\n5\n");
    site.file("bad/000001_0", "5\nx\n");
    site.file("good/000000_0", "8\n4\n\\N\n");
    site.file("good/000001_0", "5\n1\n");

    assertThat(refusal("raw")).contains("not named for one", "INSERT from there");
    assertThat(refusal("high")).contains("not named for one");
    assertThat(refusal("mixed")).contains("named for bucket 1 but holds a row of bucket 2");
    assertThat(refusal("unsorted")).contains("SORTED BY");
    assertThat(refusal("bad")).contains("do not fit");
    site.run("LOAD DATA LOCAL INPATH '@/good' INTO TABLE t;".repeat(2));
    assertThat(site.files("t"))
        .containsExactly("000000_0", "000000_0_copy_1", "000001_0", "000001_0_copy_1");
  }

  @Test
  void filesWithoutBucketsMustBeRewrittenBeforeAnAppend() {
    site.run(SORTED);
    site.file("warehouse/t/raw.txt", "2\n1\n");

    assertThat(site.expect(1, "INSERT INTO t VALUES (3);").err())
        .contains("INSERT OVERWRITE from itself");
    site.run("INSERT OVERWRITE TABLE t SELECT * FROM t; INSERT INTO t VALUES (3);");

    assertThat(site.files("t"))
        .map(name -> name.substring(0, 8))
        .containsExactly("000001_0", "000002_0", "000003_0");
  }

  private String refusal(String folder) {
    return site.expect(1, "LOAD DATA LOCAL INPATH '@/" + folder + "' INTO TABLE t;").err();
  }
}
