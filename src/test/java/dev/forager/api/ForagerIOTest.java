package dev.forager.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.cli.Site;
import dev.forager.error.ForagerException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForagerIOTest {
  private static final Schema NUMBERS =
      Schema.builder().addStringField("k").addInt64Field("n").build();
  private static final String TARGET =
      "CREATE TABLE IF NOT EXISTS dst (n int, spare string) PARTITIONED BY (k string) STORED AS ORC";

  private Site site;
  private Warehouse warehouse;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
    warehouse = Warehouse.embedded(site.warehouse()).withVariable("input", folder + "/in");
  }

  private static void write(WriteRows transform, Schema schema, List<Row> rows) {
    Pipeline pipeline = Pipeline.create();
    pipeline.apply(Create.of(rows).withRowSchema(schema)).apply(transform);
    pipeline.run().waitUntilFinish();
  }

  private static Row number(String key, long n) {
    return Row.withSchema(NUMBERS).addValues(key, n).build();
  }

  @Test
  void aScriptLoadsOnceUnderOneRunId() {
    site.file("in/a", "1\n2\n");
    for (int attempt = 0; attempt < 2; attempt++) {
      Pipeline pipeline = Pipeline.create();
      pipeline.apply(
          ForagerIO.load(
              warehouse.withRunId("night"),
              "CREATE TEMPORARY EXTERNAL TABLE src (n int) LOCATION '${input}';"
                  + TARGET
                  + "; INSERT INTO dst PARTITION (k='a') SELECT n, NULL FROM src"));
      pipeline.run().waitUntilFinish();
    }

    assertThat(site.run("SELECT n FROM dst").rows()).containsExactly("1", "2");
  }

  @Test
  void everyTypeAndTheRejectsPassThroughAUsersTransform() {
    String columns =
        "b boolean, y tinyint, h smallint, i int, l bigint, f float, d double, m decimal(38,20),"
            + " v varchar(3), x binary, day date, t timestamp, a array<struct<p:decimal(4,2)>>,"
            + " e map<string,date>";
    site.file(
        "in/a",
        """
        {"b":true,"y":1,"h":2,"i":3,"l":4,"f":0.5,"d":1.5,"m":0.00000000000000000001,"v":"茶","day":"1500-01-01",\
        "t":"2016-03-13 02:30:00.123456789","a":[{"p":1.5},null],"e":{"k":"2020-01-02"}}
        {"i":0}
        {"i":9,"e":{"n":null}}
        {"i":"x"}
        """);
    Pipeline pipeline = Pipeline.create();

    ReadResult read =
        pipeline.apply(
            ForagerIO.read(
                warehouse,
                "CREATE EXTERNAL TABLE src (%s) STORED AS JSONFILE LOCATION '${input}'; SELECT * FROM src"
                    .formatted(columns)));
    read.rows()
        .apply(Filter.by(row -> row.getInt32("i") > 0))
        .apply(
            "Rows",
            ForagerIO.write(warehouse, "default.dst")
                .withSetup("CREATE TABLE dst (%s) STORED AS ORC -- the end".formatted(columns)));
    read.rejects()
        .apply(
            "Rejects",
            ForagerIO.write(warehouse, "bad")
                .withSetup(
                    "CREATE TABLE bad (file string, byte_offset bigint, reason string, line string,"
                        + " raw binary) STORED AS ORC"));
    pipeline.run().waitUntilFinish();

    assertThat(site.run("SELECT * FROM dst").rows())
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(site.run("SELECT * FROM src WHERE i > 0").rows());
    assertThat(site.run("SELECT line, raw FROM bad").rows())
        .containsExactly("{\"i\":\"x\"}\t{\"i\":\"x\"}");
  }

  @Test
  void rowsGoByNameIntoOneFileAPartition() {
    WriteRows append = ForagerIO.write(warehouse, "dst").withSetup(TARGET);

    write(append, NUMBERS, IntStream.range(0, 3000).mapToObj(n -> number("p" + n % 2, n)).toList());
    assertThat(site.files("dst")).hasSize(2);
    write(append.withOverwrite(), NUMBERS, List.of(number("p1", 7)));

    assertThat(site.run("SELECT count(*) FROM dst; SELECT * FROM dst WHERE k = 'p1'").rows())
        .containsExactly("1501", "7\tNULL\tp1");
  }

  @Test
  void noRowsEraseNothing() {
    Schema schema = Schema.builder().addInt32Field("n").build();
    WriteRows overwrite =
        ForagerIO.write(warehouse, "dst")
            .withSetup(TARGET)
            .withPartition("k", "it's")
            .withOverwrite();
    write(overwrite, schema, List.of(Row.withSchema(schema).addValue(1).build()));

    assertThatThrownBy(() -> write(overwrite, schema, List.of()))
        .hasMessageContaining("forager.allow.empty");
    assertThat(site.run("SELECT n, k FROM dst").rows()).containsExactly("1\tit's");
  }

  @Test
  void instantsTakeTheSessionsZone() {
    Schema schema =
        Schema.builder()
            .addDateTimeField("a")
            .addLogicalTypeField("b", SqlTypes.TIMESTAMP)
            .addLogicalTypeField("c", SqlTypes.DATETIME)
            .addDecimalField("d")
            .build();
    Row row =
        Row.withSchema(schema)
            .addValues(
                org.joda.time.Instant.EPOCH,
                java.time.Instant.EPOCH,
                LocalDateTime.parse("1970-01-01T00:00"),
                new BigDecimal("1E+3"))
            .build();

    write(
        ForagerIO.write(warehouse.withSetting("hive.local.time.zone", "+08:00"), "t")
            .withSetup(
                "CREATE TABLE t (a timestamp, b timestamp, c timestamp, d int) STORED AS ORC"),
        schema,
        List.of(row));

    assertThat(site.run("SELECT * FROM t").rows())
        .containsExactly("1970-01-01 08:00:00\t1970-01-01 08:00:00\t1970-01-01 00:00:00\t1000");
  }

  @Test
  void aScriptOfSeveralPipelinesIsRefusedBeforeItRuns() {
    String script = TARGET + ";\nINSERT INTO dst SELECT 1, 'a', 'b'; SELECT * FROM dst";

    assertThatThrownBy(() -> Pipeline.create().apply(ForagerIO.load(warehouse, script)))
        .isInstanceOf(ForagerException.class)
        .hasMessageContaining("line 2")
        .hasMessageContaining("one INSERT");
    assertThat(site.run("SHOW TABLES").rows()).isEmpty();
  }
}
