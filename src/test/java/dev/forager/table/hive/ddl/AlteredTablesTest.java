package dev.forager.table.hive.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.Catalog;
import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes tables that hold rows, and reads them afterwards. */
class AlteredTablesTest {
  private static final String INCREMENTAL = "SET forager.incremental=true; ";

  private static Site site;
  private static int tests;
  private String use;

  @BeforeAll
  static void createSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  @BeforeEach
  void nameDatabase() {
    use = "CREATE DATABASE IF NOT EXISTS d%1$s; USE d%1$s; ".formatted(++tests);
  }

  private List<String> run(String script) {
    return site.run(use + script).rows();
  }

  private String refusal(String script) {
    return site.expect(1, use + script).err();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TEXTFILE | CHANGE a x bigint                            | 1,2.5,s
          TEXTFILE | REPLACE COLUMNS (a decimal(12,1), b string)  | 1.0,2.5
          TEXTFILE | REPLACE COLUMNS (a int, b float, c string, d int) | 1,2.5,s,NULL
          ORC      | CHANGE a x string                            | 1,2.5,s
          ORC      | REPLACE COLUMNS (x double, y double)         | 1.0,2.5
          PARQUET  | REPLACE COLUMNS (b double, a bigint)         | 2.5,1
          AVRO     | REPLACE COLUMNS (a bigint, b double)         | 1,2.5
          JSONFILE | CHANGE c c string FIRST                      | s,1,2.5
          """)
  void aChangeThatKeepsTheValuesIsMade(String format, String change, String row) {
    assertThat(
            run(
                """
                CREATE TABLE t (a int, b float, c string) STORED AS %s; INSERT INTO t VALUES (1, 2.5, 's');
                SET hive.metastore.disallow.incompatible.col.type.changes=false;
                ALTER TABLE t %s; SELECT * FROM t\
                """
                    .formatted(format, change)))
        .containsExactly(row.replace(',', '\t'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TEXTFILE | CHANGE b b int FIRST               | by their places
          ORC      | REPLACE COLUMNS (b int)            | by their places
          ORC      | CHANGE a a tinyint                 | hold a as int
          PARQUET  | CHANGE a x int                     | by name
          PARQUET  | CHANGE b b int FIRST               | without CASCADE
          JSONFILE | REPLACE COLUMNS (x int, b int) CASCADE | by name
          TEXTFILE | PARTITION (p=1) CHANGE a a date    | hold a as int
          TEXTFILE | PARTITION (p=1) SET FILEFORMAT ORC | would stay in the old one
          TEXTFILE | PARTITION (p=1) SET SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' | would stay
          """)
  void aChangeThatWouldMisreadTheFilesIsRefused(String format, String change, String reason) {
    String create =
        "CREATE TABLE t (a int, b int) PARTITIONED BY (p int) STORED AS %s; ALTER TABLE t ADD PARTITION (p=1); "
            .formatted(format);
    run(
        create.replace(" t ", " empty ")
            + "SET "
            + Catalog.TYPE_CHECK
            + "=false; ALTER TABLE empty "
            + change
            + ";"
            + create);
    site.file("warehouse/d%s.db/t/p=1/000000_0".formatted(tests), "rows");

    assertThat(refusal("ALTER TABLE t " + change)).contains(reason, "INSERT ... SELECT");
  }

  @Test
  void theDescriptionOfRawFilesCanBeCorrected() {
    site.file("corrected/a.csv", "x,1\n");
    run(
        "CREATE EXTERNAL TABLE t (n string, s string) LOCATION '@/corrected'; ALTER TABLE t SET SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'; ALTER TABLE t CHANGE s s string FIRST");

    assertThat(refusal("ALTER TABLE t CHANGE n n int"))
        .contains("SET " + Catalog.TYPE_CHECK + "=false");
    assertThat(
            run(
                "SET "
                    + Catalog.TYPE_CHECK
                    + "=false; ALTER TABLE t CHANGE n n int; SELECT s, n + 1 FROM t"))
        .containsExactly("x\t2");
  }

  @Test
  void oldPartitionsKeepTheirFormatAndGetCascadedColumns() {
    assertThat(
            run(
                """
                CREATE TABLE t (a int) PARTITIONED BY (p int); INSERT INTO t PARTITION (p=1) VALUES (1);
                ALTER TABLE t SET FILEFORMAT ORC; ALTER TABLE t CHANGE a b bigint CASCADE;
                INSERT INTO t PARTITION (p=2) VALUES (2); SELECT b FROM t; DESCRIBE t PARTITION (p=1)\
                """))
        .map(line -> line.replaceAll("\\s+", " ").strip())
        .startsWith("1", "2", "b bigint");
  }

  @Test
  void aRenamedTargetKeepsItsLedgerAndItsRejects() {
    site.file("renamed/a.log", "1\nbad\n" + "2\n".repeat(200));
    run(
        "CREATE EXTERNAL TABLE raw (a int) LOCATION '@/renamed'; CREATE TABLE t (a int);"
            + INCREMENTAL
            + "INSERT INTO t SELECT * FROM raw; ALTER TABLE t RENAME TO u");
    site.file("renamed/b.log", "3\n");

    assertThat(
            run(
                INCREMENTAL
                    + "INSERT INTO u SELECT * FROM raw; SELECT count(*) FROM u; SELECT line FROM u_rejects; SHOW TABLES"))
        .containsExactly("202", "bad", "raw", "u", "u_rejects");
  }

  @Test
  void aRenamedSourceIsNotLoadedAgain() {
    run(
        "CREATE TABLE raw (a int); CREATE TABLE t (a int); INSERT INTO raw VALUES (1);"
            + INCREMENTAL
            + "INSERT INTO t SELECT * FROM raw; ALTER TABLE raw RENAME TO landing");
    String load = INCREMENTAL + "INSERT INTO t SELECT * FROM landing; SELECT * FROM t";

    assertThat(site.expect(2, use + load).err()).contains("were loaded into this table as");
    assertThat(run("SET forager.incremental.continue=true;" + load)).containsExactly("1");
  }

  @Test
  void aNewLocationMustHaveTheLedger() throws IOException {
    Path input = site.file("located/a.log", "1\n");
    String load = INCREMENTAL + "INSERT INTO t PARTITION (p=1) SELECT * FROM raw;";
    run(
        "CREATE EXTERNAL TABLE raw (a int) LOCATION '@/located'; CREATE TABLE t (a int) PARTITIONED BY (p int) LOCATION '@/here';"
            + load);
    String move = "ALTER TABLE t SET LOCATION '@/there';";

    assertThat(refusal(move)).contains("load their lines again");
    Files.move(input.getParent().resolveSibling("here"), input.getParent().resolveSibling("there"));
    assertThat(run(move + load + "SELECT * FROM t")).containsExactly("1\t1");
  }

  @Test
  void filesAtANewLocationAreNotTheTablesToDrop() {
    Path input = site.file("input/a.log", "1\n");

    assertThat(
            run(
                "CREATE TABLE t (a int); ALTER TABLE t SET LOCATION '@/input'; SELECT * FROM t; DROP TABLE t"))
        .containsExactly("1");
    assertThat(input).exists();
  }

  @Test
  void analyzeStoresWhatIsThereAndNoMore() {
    site.file("analyzed/p=1/a.log", "h\n1\nbad,line\n");
    site.file("analyzed/p=2/a.log", "h\n2\n");
    run(
        """
        CREATE EXTERNAL TABLE t (a int) PARTITIONED BY (p int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
          LOCATION '@/analyzed' TBLPROPERTIES ('skip.header.line.count'='1', 'forager.bad.lines'='reject');
        MSCK REPAIR TABLE t; ANALYZE TABLE t PARTITION (p) COMPUTE STATISTICS NOSCAN;
        ANALYZE TABLE t PARTITION (p=1) COMPUTE STATISTICS FOR COLUMNS;
        CREATE EXTERNAL TABLE whole (a string) LOCATION '@/analyzed/p=2'; ANALYZE TABLE whole COMPUTE STATISTICS\
        """);

    assertThat(statistics("t PARTITION (p=1)"))
        .containsOnly("numFiles 1", "totalSize 13", "numRows 2");
    assertThat(statistics("t PARTITION (p=2)")).containsOnly("numFiles 1", "totalSize 4");
    assertThat(statistics("whole")).containsOnly("numFiles 1", "totalSize 4", "numRows 2");
  }

  private List<String> statistics(String subject) {
    return run("DESCRIBE FORMATTED " + subject).stream()
        .map(line -> line.replaceAll("\\s+", " ").strip())
        .filter(line -> line.matches("(numFiles|totalSize|numRows|rawDataSize) .*"))
        .toList();
  }
}
