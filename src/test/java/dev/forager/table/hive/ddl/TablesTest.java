package dev.forager.table.hive.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.SampleTables;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.table.hive.HiveTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

/** Creating, changing, describing and dropping databases, tables and functions. */
class TablesTest extends WarehouseTestBase {
  private Descriptor descriptor(String table) {
    return Tables.descriptor(session.table(table));
  }

  private String readByHive(String name, String line) throws Exception {
    Table table = session.table(name);
    AbstractSerDe serde =
        Class.forName(descriptor(name).serde())
            .asSubclass(AbstractSerDe.class)
            .getConstructor()
            .newInstance();
    serde.initialize(new Configuration(), MetaStoreUtils.getTableMetadata(table), null);
    return SerDeUtils.getJSONString(serde.deserialize(new Text(line)), serde.getObjectInspector());
  }

  @Test
  void registersDelimitersSoThatHiveReadsThem() throws Exception {
    String create = "CREATE TABLE %s (n int, a array<string>) ROW FORMAT DELIMITED %s";
    run(create.formatted("t1", "FIELDS TERMINATED BY '$@_@$' COLLECTION ITEMS TERMINATED BY ','"));
    run(create.formatted("t2", "FIELDS TERMINATED BY '，' COLLECTION ITEMS TERMINATED BY ','"));
    run(create.formatted("t3", "FIELDS TERMINATED BY '124' ESCAPED BY '\\\\' NULL DEFINED AS '0'"));

    assertThat(readByHive("t1", "1$@_@$x,$5")).isEqualTo("{\"n\":1,\"a\":[\"x\",\"$5\"]}");
    assertThat(readByHive("t2", "1，x,中")).isEqualTo("{\"n\":1,\"a\":[\"x\",\"中\"]}");
    assertThat(readByHive("t3", "0|x\\|y")).isEqualTo("{\"n\":null,\"a\":[\"x|y\"]}");
  }

  @Test
  void compressesOrcWithSnappyUnlessTold() {
    run("CREATE TABLE a (n int) STORED AS ORC");
    run("CREATE TABLE b (n int) STORED AS ORC TBLPROPERTIES ('orc.compress'='ZSTD', 'k'='v')");
    run("CREATE TABLE c LIKE b; CREATE TABLE d (n int)");
    session.settings =
        Settings.NONE.with("hive.default.fileformat", "ORC").with("orc.compress", "ZLIB");
    run("CREATE TABLE e (n int)");

    assertThat(List.of("a", "b", "c", "d", "e"))
        .map(table -> descriptor(table).properties().get("orc.compress"))
        .containsExactly("SNAPPY", "ZSTD", "ZSTD", null, "ZLIB");
    assertThat(descriptor("c").properties()).doesNotContainKey("k");
    assertThat(folderOf("c")).hasFileName("c");
  }

  @Test
  void needsNoJarForANativeSerDeAndNamesAnyOtherMissingClass() {
    run("CREATE TABLE t (s struct<Id:int>) ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe'");
    assertThat(descriptor("t").columns()).containsExactly(new Column("s", "struct<Id:int>"));

    assertThatThrownBy(() -> run("CREATE TABLE u (n int) ROW FORMAT SERDE 'my.SerDe'"))
        .hasMessageContainingAll("my.SerDe", "ADD JAR");
    assertThatThrownBy(
            () -> run("CREATE TABLE u (n int) STORED AS INPUTFORMAT 'my.In' OUTPUTFORMAT 'x'"))
        .hasMessageContaining("my.In");
  }

  @Test
  void takesColumnsFromAnAvroSchema() {
    run(
        "CREATE TABLE t STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='{\"type\":\"record\","
            + "\"name\":\"r\",\"fields\":[{\"name\":\"n\",\"type\":\"long\"}]}')");
    assertThat(descriptor("t").columns()).containsExactly(new Column("n", "bigint"));
    assertThatThrownBy(() -> run("CREATE TABLE u STORED AS AVRO"))
        .hasMessageContaining("Cannot get the columns");
  }

  @Test
  void repeatsOnlyWithIfNotExists() {
    run("CREATE TABLE t (n int); CREATE TABLE IF NOT EXISTS t (other int)");
    run("CREATE DATABASE IF NOT EXISTS " + database + "; DROP TABLE absent");

    assertThat(descriptor("t").columns()).containsExactly(new Column("n", "int"));
    assertThatThrownBy(() -> run("CREATE TABLE t (n int)")).hasMessageContaining("exists already");
    assertThatThrownBy(() -> run("CREATE TABLE no.t (n int)")).hasMessageContaining("database no");
    assertThatThrownBy(() -> run("USE no")).hasMessageContaining("database no");
    session.settings = Settings.NONE.with("hive.exec.drop.ignorenonexistent", "false");
    assertThatThrownBy(() -> run("DROP TABLE absent")).hasMessageContaining("absent");
  }

  @Test
  void deletesOnlyFilesThatATableOwns() throws IOException {
    Path input = write(scratch.resolve("in/f"));
    run("CREATE TABLE own (n int); CREATE TABLE placed (n int) LOCATION '@/new'");
    run("CREATE EXTERNAL TABLE ext (n int); CREATE TABLE adopted (n int) LOCATION '@/in'");
    run("CREATE TABLE freed (n int); ALTER TABLE freed SET TBLPROPERTIES ('EXTERNAL'='TRUE')");
    run("CREATE EXTERNAL TABLE taken (n int)");
    run("ALTER TABLE taken SET TBLPROPERTIES ('EXTERNAL'='FALSE')");
    run("CREATE TEMPORARY TABLE brief (n int) LOCATION '@/in'");
    List<Path> kept =
        List.of(input, write(folderOf("ext").resolve("f")), write(folderOf("freed").resolve("f")));
    List<Path> gone = List.of(folderOf("own"), folderOf("placed"), folderOf("taken"));
    assertThat(session.notes).singleElement().asString().contains("adopted is external");
    assertThatThrownBy(() -> run("TRUNCATE TABLE adopted")).hasMessageContaining("external");
    assertThatThrownBy(() -> run("DROP DATABASE " + database)).hasMessageContaining("CASCADE");

    run("DROP DATABASE " + database + " CASCADE");

    assertThat(kept).allMatch(Files::exists);
    assertThat(gone).noneMatch(Files::exists);
    assertThat(run("SHOW DATABASES")).contains("default").doesNotContain(database);
  }

  @Test
  void doesNotTakeOverTheFilesOfADroppedExternalTable() throws IOException {
    run("CREATE EXTERNAL TABLE t (n int)");
    Path file = write(folderOf("t").resolve("f"));

    run("DROP TABLE t; CREATE TABLE t (n int); DROP TABLE t");

    assertThat(file).exists();
    assertThat(session.notes).singleElement().asString().contains("t is external");
  }

  @Test
  void takesAFileOrAGlobOnlyForATemporaryTable() throws IOException {
    write(scratch.resolve("a.log"));
    for (String location : List.of("@/a.log", "@/*.log")) {
      assertThatThrownBy(() -> run("CREATE EXTERNAL TABLE t (n int) LOCATION '" + location + "'"))
          .hasMessageContaining("CREATE TEMPORARY TABLE");
    }
    run("CREATE TEMPORARY EXTERNAL TABLE t (n int) LOCATION 'logs/*.log'");
    assertThat(folderOf("t")).isEqualTo(Path.of("logs/*.log").toAbsolutePath());
    assertThat(stored.tableNames(database)).isEmpty();
  }

  @Test
  void makesTheTableOfACreateTableAs() {
    Ddl.CreateTableAs statement =
        (Ddl.CreateTableAs)
            DdlSession.parse("CREATE TABLE t PARTITIONED BY (k) STORED AS ORC AS SELECT * FROM s");
    DdlRunner runner = session.runner(new StringBuilder());
    Column key = new Column("k", "string");
    Column number = new Column("n", "int");

    Table table = ((HiveTable.Handle) runner.tableFor(statement, List.of(key, number))).record();

    assertThat(Tables.partitionKeys(table)).containsExactly(key);
    assertThat(Tables.descriptor(table).columns()).containsExactly(number);
    assertThat(SampleTables.folder(table)).endsWithRaw(Path.of(database + ".db/t")).doesNotExist();
    assertThat(Tables.ownsFiles(table)).isTrue();
    assertThatThrownBy(() -> runner.tableFor(statement, List.of(number)))
        .hasMessageContaining("partition by k");
    assertThatThrownBy(() -> runner.tableFor(statement, List.of(key, new Column("n", "void"))))
        .hasMessageContaining("CAST(NULL");
    assertThatThrownBy(() -> runner.tableFor(statement, List.of(key, number, number)))
        .hasMessageContaining("two columns");
  }

  @Test
  void showsNamesThatMatch() {
    run("CREATE TABLE a_1 (n int); CREATE TABLE ab1 (n int); CREATE TEMPORARY TABLE c (n int)");

    assertThat(run("SHOW TABLES")).containsExactly("a_1", "ab1", "c");
    assertThat(run("SHOW TABLES LIKE 'A%'")).containsExactly("a_1", "ab1");
    assertThat(run("SHOW TABLES LIKE 'a\\_1'")).containsExactly("a_1");
    assertThat(run("SHOW TABLES IN " + database + " '*b*|c'")).containsExactly("ab1", "c");
    assertThat(run("SHOW DATABASES LIKE 'def*'")).containsExactly("default");
  }

  @Test
  void describesInHivesLayout() {
    run(
        "CREATE TABLE t (a decimal COMMENT 'two\\nlines') COMMENT 'say \"hi\"'"
            + " PARTITIONED BY (m int) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t';"
            + " ALTER TABLE t ADD PARTITION (m=1)");

    assertThat(run("DESCRIBE t"))
        .containsExactly(
            "a                   \tdecimal(10,0)       \ttwo\\nlines          ",
            "m                   \tint                 \t                    ",
            "\t \t ",
            "# Partition Information\t \t ",
            "# col_name            \tdata_type           \tcomment             ",
            "m                   \tint                 \t                    ");
    assertThat(run("DESCRIBE FORMATTED t"))
        .containsSubsequence(
            "# Detailed Table Information\t \t ",
            "Location:           \tfile:" + folderOf("t") + "\t ",
            "Table Type:         \tEXTERNAL_TABLE      \t ",
            "\tcomment             \tsay \\\"hi\\\"          ",
            "\tnumPartitions       \t1                   ",
            "Num Buckets:        \t-1                  \t ",
            "\tfield.delim         \t\\t                  ");
    assertThat(run("DESCRIBE FORMATTED t PARTITION (m='01')"))
        .contains("Location:           \tfile:" + folderOf("t") + "/m=1\t ");
  }

  @Test
  void refusesToChangeATableThatIsNotPlain() {
    Table skewed = SampleTables.owned(new TableName(database, "t"));
    skewed.getSd().setStoredAsSubDirectories(true);
    stored.createTable(skewed);

    for (String statement : List.of("TRUNCATE TABLE t", "DROP TABLE t", "CREATE TABLE u LIKE t")) {
      assertThatThrownBy(() -> run(statement)).hasMessageContaining("skewed");
    }
    assertThat(run("DESCRIBE t")).hasSize(2);
  }

  @Test
  void storesAFunctionWhoseClassIsInItsJar() throws IOException {
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(scratch.resolve("f.jar")))) {
      jar.putNextEntry(new JarEntry("my/Shout.class"));
    }
    assertThatThrownBy(() -> run("CREATE FUNCTION f AS 'my.Other' USING JAR '@/f.jar'"))
        .hasMessageContaining("my.Other");
    assertThatThrownBy(() -> run("CREATE FUNCTION f AS 'my.Shout' USING JAR '@/g.jar'"))
        .hasMessageContaining("g.jar does not exist");

    run("CREATE FUNCTION " + database + ".F AS 'my.Shout' USING JAR '@/f.jar'");
    assertThat(stored.function(database, "f").orElseThrow().getResourceUris())
        .map(ResourceUri::getUri)
        .containsExactly("file:" + scratch.resolve("f.jar"));
    run("DROP FUNCTION f");
    assertThat(stored.function(database, "f")).isEmpty();
  }

  @Test
  void aPreviewChangesNothingAndReadsWhatItWouldLoad() throws IOException {
    Path input = write(scratch.resolve("in/f"));
    run("CREATE TABLE old (n int) PARTITIONED BY (k int)");
    run("LOAD DATA LOCAL INPATH '@/in' INTO TABLE old PARTITION (k=1)");
    Path folder = folderOf("old");
    Path pretended;
    try (DdlSession preview =
        new DdlSession(SessionCatalog.preview(() -> stored, Settings.NONE), database, scratch)) {
      preview.run("TRUNCATE TABLE old; ALTER TABLE old DROP PARTITION (k=1)");
      preview.run("LOAD DATA INPATH '@/in/f' INTO TABLE old PARTITION (k=2)");
      assertThat(preview.run("SHOW PARTITIONS old")).containsExactly("k=2");
      assertThat(SampleTables.source(preview.catalog, preview.table("old")).parts())
          .map(part -> part.descriptor().location())
          .containsExactly("file:" + input);

      preview.run("DROP TABLE old; CREATE TABLE old (n int); CREATE DATABASE extra");
      preview.run("CREATE EXTERNAL TABLE extra.t (n int) LOCATION '@/made'");
      pretended = SampleTables.folder(preview.table("old"));
      assertThat(pretended).isEmptyDirectory();
    }
    assertThat(run("SHOW PARTITIONS old")).containsExactly("k=1");
    assertThat(run("SHOW DATABASES")).doesNotContain("extra");
    assertThat(filesIn(folder)).hasSize(1);
    assertThat(scratch.toFile().list()).containsExactly("in");
    assertThat(input).exists();
    assertThat(pretended.getParent()).doesNotExist();
  }
}
