package dev.forager.session.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.embedded.MetastoreServer;
import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which partitions a query takes from the metastore, and what it means when that is none. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SourceLookupTest {
  private static final String OVERWRITE = "INSERT OVERWRITE TABLE dst SELECT n FROM ";
  private static final String FILL = "INSERT OVERWRITE TABLE dst VALUES (7);";

  private Site site;
  private MetastoreServer server;
  private Relay relay;

  /** Row n lies in day=d(10 + n / 2)/hour=(n % 2). */
  @BeforeAll
  void load(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    server = MetastoreServer.start(site.warehouse(), null, 0);
    relay = new Relay(server.port());
    site.file("in/a", IntStream.range(0, 40).mapToObj(n -> n + "\n").collect(Collectors.joining()));
    site.run(
        """
        CREATE TEMPORARY EXTERNAL TABLE raw (n int) LOCATION '@/in';
        CREATE TABLE dst (n int);
        CREATE TABLE unfilled (n int) PARTITIONED BY (day string);
        CREATE TABLE p (n int) PARTITIONED BY (day string, hour int);
        INSERT INTO p SELECT n, concat('d', 10 + n div 2), n % 2 FROM raw\
        """);
  }

  @AfterAll
  void stop() throws IOException {
    relay.close();
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT n FROM p WHERE day = 'd11' AND hour = 1                              | 3       | 2  | 1
          SELECT n FROM p WHERE 'd11' = day AND n > 2                                 | 3       | 2  | 2
          SELECT n FROM p WHERE day IN ('d10', 'd12', 'no')                           | 0 1 4 5 | 4  | 4
          SELECT m FROM (SELECT day AS d, n AS m FROM p) q WHERE d = 'd11'            | 2 3     | 2  | 2
          SELECT n FROM p WHERE day = 'd10' UNION ALL SELECT n FROM p WHERE day='d11' | 0 1 2 3 | 4  | 4
          SELECT n FROM p WHERE day > 'd28'                                           | 38 39   | 40 | 2
          SELECT n FROM p WHERE day = 'd10' OR n = 39                                 | 0 1 39  | 40 | 40
          SELECT n FROM p WHERE day NOT IN ('d11') AND n < 3                          | 0 1     | 40 | 38
          SELECT n FROM (SELECT n, 'x' AS day FROM p) q WHERE day = 'x' AND n = 5     | 5       | 40 | 40
          SELECT n FROM (SELECT * FROM p LIMIT 3) q WHERE day = 'd11'                 | 2       | 40 | 40
          """)
  void asksOnlyForWhatTheQueryUses(String query, String rows, int names, int partitions) {
    relay.takeAnswers();

    Site.Result result =
        site.command("-e", query, "--metastore", "thrift://127.0.0.1:" + relay.port());

    assertThat(result.rows()).as(result.err()).containsExactlyInAnyOrder(rows.split(" "));
    String answers = relay.takeAnswers();
    assertThat(distinct("day=d\\d+/hour=\\d", answers)).isEqualTo(names);
    assertThat(distinct("/p/day=d\\d+/hour=\\d", answers)).isEqualTo(partitions);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SHOW PARTITIONS p PARTITION (day='d11')",
        "DESCRIBE p PARTITION (day='d11', hour=1)",
        "ALTER TABLE p ADD IF NOT EXISTS PARTITION (day='d11', hour=1)",
        "ALTER TABLE p DROP PARTITION (day='d11', hour=1); SELECT * FROM p WHERE day = 'd11'",
        "TRUNCATE TABLE p PARTITION (day='d11')"
      })
  void aStatementOnOneDayHearsOfNoOther(String statement) {
    relay.takeAnswers();

    Site.Result result =
        site.command(
            "--preview", "-e", statement, "--metastore", "thrift://127.0.0.1:" + relay.port());

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(distinct("day=d\\d+", relay.takeAnswers())).isEqualTo(1);
  }

  private static long distinct(String regex, String text) {
    return Pattern.compile(regex)
        .matcher(text)
        .results()
        .map(found -> found.group())
        .distinct()
        .count();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 = 0", "n > 0 AND 'a' = 'b'", "day = 'd10' AND false"})
  void aFilterThatNoRowCouldPassEmptiesTheTarget(String filter) {
    assertThat(site.run(FILL + OVERWRITE + "p WHERE " + filter + "; SELECT * FROM dst").rows())
        .isEmpty();
  }

  @Test
  void aPartitionThatHasNotArrivedErasesNothing() {
    site.run(FILL);
    for (String source :
        List.of(
            "p WHERE day = 'x'",
            "p WHERE day = concat('d', 99) AND n > 0",
            "p WHERE day = 'd10' AND hour IN (5, 6)",
            "p WHERE day = 'x' OR day = 'y'",
            "(SELECT * FROM p) q WHERE day BETWEEN 'x' AND 'y'",
            "p WHERE day >= 'x' AND day < 'y'",
            "p WHERE day LIKE 'x%' AND 1 = 1",
            "p WHERE day = 'd10' AND hour > 5",
            "(SELECT n, upper(day) AS d FROM p) q WHERE d = 'X'",
            "unfilled WHERE 1 = 0")) {
      assertThat(site.expect(1, OVERWRITE + source).err())
          .contains("none of the partitions", "forager.allow.empty");
    }
    site.expect(1, OVERWRITE + "p WHERE 1 = 0 UNION ALL SELECT n FROM unfilled");
    assertThat(site.run("SELECT * FROM dst").rows()).containsExactly("7");
  }
}
