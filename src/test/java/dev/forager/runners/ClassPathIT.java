package dev.forager.runners;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.forager.cli.Main;
import dev.forager.cli.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The build refuses two different copies of a class. This also covers resources and services. */
class ClassPathIT {
  @Test
  void loadsRunWithTheClassPathReversed(@TempDir Path folder) throws IOException {
    Site site = new Site(folder);
    Path input = site.file("in/a", "1,2024-03-01 10:00:00,x\n2,2024-03-02 11:00:00,y\n");
    String script =
        """
        CREATE EXTERNAL TABLE lines (n int, seen timestamp, k string)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '%s';
        CREATE TABLE o (n int, seen timestamp) PARTITIONED BY (k string)
        STORED AS ORC TBLPROPERTIES ('orc.compress'='ZSTD');
        INSERT INTO o SELECT * FROM lines;
        CREATE TABLE p STORED AS PARQUET AS SELECT * FROM o;
        CREATE TABLE a STORED AS AVRO AS SELECT * FROM p;
        SELECT n, date_format(seen, 'yyyy/MM/dd'), get_json_object('{"x":7}', '$.x'), k FROM a;
        """
            .formatted(input.getParent());
    List<String> entries =
        Splitter.on(File.pathSeparator).splitToList(System.getProperty("java.class.path"));
    assertThat(entries).anyMatch(entry -> entry.contains("orc-core"));

    try (Processes processes = new Processes(Path.of("target/runners/ClassPathIT"))) {
      Processes.Started run =
          processes.start(
              Map.of("CLASSPATH", String.join(File.pathSeparator, Lists.reverse(entries))),
              List.of(
                  System.getProperty("java.home") + "/bin/java",
                  "--add-opens=java.base/java.net=ALL-UNNAMED",
                  Main.class.getName(),
                  "--warehouse=" + site.warehouse(),
                  "-e",
                  script));

      assertThat(run.expect(0).out().lines())
          .containsExactlyInAnyOrder("1\t2024/03/01\t7\tx", "2\t2024/03/02\t7\ty");
    }
  }
}
