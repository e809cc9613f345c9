package dev.forager.sql.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import dev.forager.format.registry.FileFormat;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.StoredAs;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.table.hive.ddl.DdlSession;
import dev.forager.table.hive.ddl.SerDes;
import java.util.List;
import org.apache.hadoop.hive.ql.io.StorageFormatDescriptor;
import org.apache.hadoop.hive.ql.io.StorageFormatFactory;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DdlParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          CREATE TRANSACTIONAL TABLE t (a int)                                    | ACID
          CREATE TABLE t (a int) TBLPROPERTIES ('transactional'='TRUE')           | ACID
          ALTER TABLE t SET TBLPROPERTIES ('transactional'='true')                | ACID
          DELETE FROM t                                                           | ACID
          CREATE TABLE t (a int) CLUSTERED BY (a) INTO 0 BUCKETS                  | from 1 up
          CREATE TABLE t (a int) SKEWED BY (a) ON (1)                             | skewed
          CREATE TABLE t (a int) STORED BY ICEBERG                                | Iceberg
          CREATE MATERIALIZED VIEW v AS SELECT 1                                  | materialized views
          CREATE VIEW v PARTITIONED ON (a) AS SELECT 1 b, 2 a                     | partitioned views
          CREATE OR REPLACE VIEW IF NOT EXISTS v AS SELECT 1                      | Leave one out
          CREATE TEMPORARY MACRO m(a int) a + b                                   | no parameter
          CREATE TEMPORARY MACRO m(a int, A int) a                                | same name
          CREATE TEMPORARY MACRO m(a int) a IN (SELECT 1)                         | subquery
          CREATE TABLE t (a int NOT NULL)                                         | constraints
          CREATE TABLE t (a int, PRIMARY KEY (a) DISABLE)                         | constraints
          CREATE TABLE t (a int) PARTITIONED BY (A int)                           | two columns named a
          CREATE TABLE t (a int) PARTITIONED BY (k array<int>)                    | partition key must be
          CREATE TABLE t (a int) PARTITIONED BY (k)                               | needs a type
          CREATE TABLE t (a decimal(39,2))                                        | this type
          CREATE TABLE t (a struct<`x-y`:int>)                                    | this type
          CREATE TABLE t                                                          | no columns
          CREATE TABLE t (a int) AS SELECT 1                                      | from the query
          CREATE TABLE `a/b` (a int)                                              | Cannot use the name
          CREATE DATABASE `_x`                                                    | Cannot use the name
          CREATE TABLE t (a int) STORED AS CSV                                    | TEXTFILE, ORC
          CREATE TABLE t (a int) TBLPROPERTIES ('k')                              | without a value
          CREATE TABLE t (a int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ''     | empty delimiter
          CREATE TABLE t (a int) ROW FORMAT DELIMITED MAP KEYS TERMINATED BY '=>' | one ASCII character
          CREATE TABLE t (a int) ROW FORMAT DELIMITED LINES TERMINATED BY '#'     | record.delimiter
          CREATE TABLE t LIKE FILE PARQUET '/x'                                   | clause of CREATE TABLE
          ALTER TABLE t PARTITION (k=1) NOT CLUSTERED                             | single partition
          ALTER TABLE t ADD PARTITION (k)                                         | without a value
          ALTER TABLE t ADD PARTITION (k='')                                      | not empty
          ALTER TABLE t ADD PARTITION (k=NULL)                                    | a number or a string
          ALTER TABLE t ADD PARTITION (k=current_date)                            | a number or a string
          TRUNCATE TABLE t FORCE                                                  | FORCE
          SHOW PARTITIONS t LIMIT 1                                               | LIMIT
          LOAD DATA INPATH '/x' INTO TABLE t INPUTFORMAT 'a' SERDE 'b'            | INPUTFORMAT
          CREATE TEMPORARY FUNCTION d.f AS 'x'                                    | in a database
          GRANT SELECT ON TABLE t TO USER ann                                     | kind of statement
          """)
  void refusesWithAPlace(String statement, String message) {
    assertThatThrownBy(() -> DdlParser.parse(HiveSyntax.parse(statement), statement))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(UsageException.class, e -> assertThat(e.position()).isNotNull());
  }

  @Test
  void pointsAtTheClause() {
    assertThatThrownBy(() -> DdlSession.parse("CREATE TABLE t (a int)\n  STORED AS csv"))
        .isInstanceOfSatisfying(
            UsageException.class, e -> assertThat(e.position()).isEqualTo(new Position(2, 13)));
  }

  @Test
  void leavesQueriesAndSessionStateToTheCaller() {
    String insert = "INSERT INTO t SELECT 1";
    assertThat(DdlParser.parse(HiveSyntax.parse(insert), insert)).isEmpty();
    assertThat(DdlSession.parse("USE `Logs`")).isEqualTo(new Ddl.Use("logs"));
    assertThat(
            DdlSession.parse("CREATE TEMPORARY FUNCTION F AS 'my.F' USING JAR 'a.jar', FILE 'b'"))
        .isEqualTo(
            new Ddl.CreateTemporaryFunction(
                "f",
                "my.F",
                List.of(
                    new Ddl.Resource(Ddl.Resource.Type.JAR, "a.jar"),
                    new Ddl.Resource(Ddl.Resource.Type.FILE, "b"))));
    assertThat(DdlSession.parse("DROP TEMPORARY FUNCTION IF EXISTS f"))
        .isEqualTo(new Ddl.DropTemporaryFunction("f", true));
    assertThat(
            ((Ddl.CreateTableAs) DdlSession.parse("CREATE TABLE t AS SELECT 1")).query().getType())
        .isEqualTo(HiveParser.TOK_QUERY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"TextFile", "SequenceFile", "JSONFILE", "orc", "Parquet", "Avro", "RCFile"})
  void namesTheSameClassesAsHive(String name) {
    StorageFormatDescriptor hive = new StorageFormatFactory().get(name);
    StoredAs format = FileFormat.storedAs(name).orElseThrow();

    assertThat(FileFormat.storedAs(hive.getInputFormat(), hive.getOutputFormat()))
        .extracting(StoredAs::input, StoredAs::output)
        .containsExactly(format.input(), format.output());
    if (hive.getSerde() != null) {
      assertThat(format.serde()).isEqualTo(hive.getSerde());
    }
    SerDes.checkPresent(format.serde());
  }
}
