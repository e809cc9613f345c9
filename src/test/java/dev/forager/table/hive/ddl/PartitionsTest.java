package dev.forager.table.hive.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.SampleTables;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements on partitions and files. */
class PartitionsTest extends WarehouseTestBase {
  private List<Descriptor> parts() {
    return SampleTables.source(session.catalog, session.table("t")).parts().stream()
        .map(Source.Part::descriptor)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TABLE", "TEMPORARY TABLE"})
  void addsShowsAndDropsPartitions(String kind) {
    run("CREATE " + kind + " t (n int) PARTITIONED BY (m int, s string)");
    run("ALTER TABLE t ADD PARTITION (m=08, s='a/b') PARTITION (s='x', m=10) LOCATION 'there'");
    run("ALTER TABLE t ADD IF NOT EXISTS PARTITION (m=8, s='a/b') PARTITION (m=9, s='x')");
    run("ALTER TABLE t ADD PARTITION (m='__HIVE_DEFAULT_PARTITION__', s='x')");

    assertThat(run("SHOW PARTITIONS t PARTITION (m='08')")).containsExactly("m=8/s=a%2Fb");
    assertThat(parts().get(0).location()).isEqualTo("file:" + folderOf("t") + "/there");
    assertThat(folderOf("t").resolve("m=8/s=a%2Fb")).isDirectory();
    assertThatThrownBy(() -> run("ALTER TABLE t ADD PARTITION (m=1, s='') PARTITION (m=9, s='x')"))
        .hasMessageContaining("not empty");
    assertThatThrownBy(() -> run("ALTER TABLE t ADD PARTITION (m=1, s='y') PARTITION (m=9, s='x')"))
        .hasMessageContainingAll("m=9/s=x", "exists already");
    assertThatThrownBy(() -> run("ALTER TABLE t ADD PARTITION (m=1)"))
        .hasMessageContaining("PARTITION (m, s)");

    assertThat(
            run("ALTER TABLE t DROP PARTITION (m>=9, s='x'), PARTITION (m=3); SHOW PARTITIONS t"))
        .containsExactly("m=8/s=a%2Fb", "m=__HIVE_DEFAULT_PARTITION__/s=x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TABLE", "TEMPORARY TABLE"})
  void loadsAndTruncates(String kind) throws IOException {
    Path first = write(scratch.resolve("a.log"));
    Path second = write(scratch.resolve("more/b.log"));
    write(scratch.resolve("more/c.tmp"));
    run("CREATE " + kind + " t (n int) PARTITIONED BY (k int)");

    run("LOAD DATA LOCAL INPATH '@/a.log' INTO TABLE t PARTITION (k=01)");
    run("LOAD DATA LOCAL INPATH '@/a.log' INTO TABLE t PARTITION (k=2)");
    boolean moves = kind.equals("TABLE");
    String local = moves ? "" : "LOCAL";
    run("LOAD DATA " + local + " INPATH '@/more' OVERWRITE INTO TABLE t PARTITION (k=2)");

    assertThat(filesIn(folderOf("t"))).containsExactly("k=1/a.log", "k=2/b.log");
    assertThat(first).exists();
    assertThat(second.toFile().exists()).isEqualTo(!moves);
    assertThat(session.notes).singleElement().asString().contains("c.tmp");
    assertThatThrownBy(() -> run("LOAD DATA LOCAL INPATH '@/a.log' INTO TABLE t"))
        .hasMessageContaining("PARTITION (k)");

    run("TRUNCATE TABLE t PARTITION (k=1)");
    assertThat(filesIn(folderOf("t"))).containsExactly("k=2/b.log");
    assertThat(run("TRUNCATE TABLE t; SHOW PARTITIONS t")).containsExactly("k=1", "k=2");
    assertThat(filesIn(folderOf("t"))).isEmpty();
  }

  @Test
  void leavesTheFilesOfPartitionsOutsideTheTablesFolder() throws IOException {
    List<Path> input = List.of(write(scratch.resolve("a/f")), write(scratch.resolve("b/f")));
    run("CREATE TABLE t (n int) PARTITIONED BY (k int); ALTER TABLE t ADD PARTITION (k=3)");
    run("ALTER TABLE t ADD PARTITION (k=1) LOCATION '@/a' PARTITION (k=2) LOCATION '@/b'");
    Path own = write(folderOf("t").resolve("k=3/f"));

    assertThat(run("ALTER TABLE t DROP PARTITION (k!=2); SHOW PARTITIONS t"))
        .containsExactly("k=2");
    assertThat(own).doesNotExist();
    assertThatThrownBy(() -> run("TRUNCATE TABLE t")).hasMessageContaining("outside");
    run("DROP TABLE t");
    assertThat(input).allMatch(Files::exists);
  }

  @Test
  void changesColumnsAndPropertiesOfPartitionsOnlyWhenAsked() {
    run(
        "CREATE TABLE t (n int) PARTITIONED BY (k int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','");
    run("ALTER TABLE t ADD PARTITION (k=1) PARTITION (k=2); ALTER TABLE t ADD COLUMNS (a int)");
    run("ALTER TABLE t SET SERDEPROPERTIES ('field.delim'='|', 'serialization.encoding'='GBK')");
    run("ALTER TABLE t PARTITION (k=2) SET SERDEPROPERTIES ('field.delim'='::')");
    run("ALTER TABLE t ADD PARTITION (k=3)");

    assertThat(parts()).map(part -> part.columns().size()).containsExactly(1, 1, 2);
    assertThat(parts())
        .map(part -> part.properties().get("field.delim"))
        .containsExactly(",", "::", "|");
    assertThat(parts()).allMatch(part -> part.properties().containsValue("GBK"));
    assertThat(parts().get(1).serde()).endsWith("MultiDelimitSerDe");

    run("ALTER TABLE t ADD COLUMNS (b int) CASCADE");
    assertThat(parts()).map(part -> part.columns().size()).containsExactly(3, 3, 3);
    assertThatThrownBy(() -> run("ALTER TABLE t ADD COLUMNS (k int)"))
        .hasMessageContaining("two columns named k");
  }

  @Test
  void repairsFromFolders() throws IOException {
    for (String file : List.of("m=08/s=a%2Fb/f", "M=2/s=x/f", "_tmp/f", "m=3/s=x/v7/f", "v2/f")) {
      write(scratch.resolve(file));
    }
    run("CREATE EXTERNAL TABLE t (n int) PARTITIONED BY (m int, s string) LOCATION '@/'");
    run("ALTER TABLE t ADD PARTITION (m=3, s='x') LOCATION 'm=3/s=x/v7'");
    run(
        "ALTER TABLE t ADD PARTITION (m=4, s='x') LOCATION 'v2' PARTITION (m=5, s='x') LOCATION '_tmp'");
    assertThat(run("MSCK TABLE t"))
        .containsExactly("Partitions not in metastore:\tt:m=2/s=x\tt:m=8/s=a%2Fb");

    run("MSCK REPAIR TABLE t");
    assertThat(parts().get(4).location()).isEqualTo("file:" + scratch + "/m=08/s=a%2Fb");
    PathUtils.deleteDirectory(scratch.resolve("M=2"));

    assertThat(run("MSCK REPAIR TABLE t; SHOW PARTITIONS t")).hasSize(5);
    assertThat(run("MSCK REPAIR TABLE t SYNC PARTITIONS; SHOW PARTITIONS t"))
        .containsExactly("m=3/s=x", "m=4/s=x", "m=5/s=x", "m=8/s=a%2Fb");
    assertThat(session.notes).last().asString().endsWith("0 added, 1 dropped.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"m=abc/f", "stray", "day=1/f", "m=01/f", "m=/f"})
  void repairsNothingPastAFolderThatIsNoPartition(String stray) throws IOException {
    write(scratch.resolve("m=1/f"));
    write(scratch.resolve(stray));
    run("CREATE EXTERNAL TABLE t (n int) PARTITIONED BY (m int) LOCATION '@/'");

    assertThatThrownBy(() -> run("MSCK REPAIR TABLE t"))
        .hasMessageContainingAll(stray.replace("/f", ""), "hive.msck.path.validation=skip");
    assertThat(run("SHOW PARTITIONS t")).isEmpty();

    session.settings = Settings.NONE.with("hive.msck.path.validation", "skip");
    assertThat(run("MSCK REPAIR TABLE t; SHOW PARTITIONS t")).containsExactly("m=1");
    assertThat(session.notes).first().asString().startsWith("Did not add");
  }
}
