package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.runners.Homes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which people get Forager, from a fresh clone of what is committed. */
class InstallationIT {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(sh|text)\n(.*?)```");

  /** This test is part of the first; one build, with installation, stands in for both. */
  private static final List<String> BUILDS =
      List.of("mvn verify\n", "mvn -q -DskipTests package\n");

  private static Path clone;

  @BeforeAll
  static void cloneAndBuild(@TempDir Path folder) throws Exception {
    Shell.run(
        folder, "git clone -q '%s' 'a clone'".formatted(Path.of("").toAbsolutePath().toUri()));
    clone = folder.resolve("a clone");
    for (int run = 0; run < 2; run++) {
      assertThat(Shell.run(clone, "mvn -q compile exec:java")).contains("\t/index.html\t200");
    }
    // The README shows a first run, and the job has loaded its sample by now.
    Shell.run(clone, "rm -r target/sample-warehouse && mvn -q -Dmaven.test.skip install");
  }

  /** Runs a page's commands in one shell, and finds each line that it shows in their output. */
  private static void follow(String page) throws IOException, InterruptedException {
    StringBuilder commands = new StringBuilder();
    List<String> shown = new ArrayList<>();
    for (Matcher block = BLOCK.matcher(Files.readString(clone.resolve(page))); block.find(); ) {
      if (block.group(1).equals("text")) {
        shown.addAll(block.group(2).lines().toList());
      } else if (!BUILDS.contains(block.group(2))) {
        commands.append(block.group(2));
      }
    }
    assertThat(shown).isNotEmpty();
    assertThat(Shell.run(clone, commands.toString()).replace(clone + "/", ""))
        .containsSubsequence(shown);
  }

  @Test
  void theReadmeWorksAndLeavesTheCloneClean() throws Exception {
    follow("README.md");

    assertThat(Shell.run(clone, "git status --porcelain")).isEmpty();
  }

  @Test
  void theFirstPageWorks() throws Exception {
    follow("docs/first-load.md");
  }

  @Test
  void theTarballRunsAnywhereAndInAnyLocale(@TempDir Path folder) throws Exception {
    Files.createDirectories(folder.resolve("work/in"));
    Files.writeString(folder.resolve("work/in/茶.txt"), "北京\n");
    String output =
        Shell.run(
            folder,
            """
            mkdir 'some where' && tar -xzf '%s'/target/forager-*.tar.gz -C 'some where'
            ln -s "$PWD"/some*/forager-*/bin/forager link && cd work
            LC_ALL=C ../link -e "CREATE EXTERNAL TABLE src (k string) LOCATION 'in';
              CREATE TABLE dst (a string) PARTITIONED BY (k string) STORED AS ORC;
              INSERT INTO dst SELECT '中', k FROM src; SELECT * FROM dst" 2>/dev/null
            ls . warehouse/dst/k=北京/.. | grep -v '^_'\
            """
                .formatted(clone));

    assertThat(output).startsWith("中\t北京\n.:\nin\nwarehouse\n\n").endsWith("k=北京\n");
  }

  @Test
  void theLauncherPassesOverAClustersJdkAndMakesNoNoise(@TempDir Path folder) throws Exception {
    assertThat(loadEvents(folder, "JAVA_HOME='%s'".formatted(Homes.clusterJava())))
        .startsWith("default.events: wrote 4 rows")
        .doesNotContain("WARNING");
  }

  /** In two processes, since Parquet keeps a codec once it has found it. */
  @Test
  void parquetWithLzoIsReadBack(@TempDir Path folder) throws Exception {
    String output =
        Shell.run(
            folder,
            """
            '%1$s' -e "CREATE TABLE t STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='LZO') AS SELECT 'tea' AS s"
            '%1$s' -e 'SELECT upper(s) FROM t'\
            """
                .formatted(clone.resolve("target/forager/bin/forager")));

    assertThat(output).contains("TEA\n");
  }

  /** A recording asks for the bytes of each class in the launcher's archive, as agents do. */
  @Test
  void aLoadRunsUnderTheFlightRecorder(@TempDir Path folder) throws Exception {
    loadEvents(folder, "JAVA_OPTS=-XX:StartFlightRecording=filename=load.jfr");

    assertThat(folder.resolve("load.jfr")).isNotEmptyFile();
  }

  /** Runs a shipped job with a variable set, checks its rows, and gives all that it printed. */
  private static String loadEvents(Path folder, String variable) throws Exception {
    String output =
        Shell.run(
            folder,
            "%2$s '%1$s/target/forager/bin/forager' -f events --input='%1$s/schemas/events/sample'"
                .formatted(clone, variable));
    assertThat(output).endsWith(Files.readString(clone.resolve("schemas/events/expected.tsv")));
    return output;
  }

  @Test
  void anotherProjectUsesTheInstalledArtifact(@TempDir Path folder) throws Exception {
    String output =
        Shell.run(
            folder,
            """
            cp -r '%1$s/src/test/consumer' . && cd consumer
            mvn -q compile exec:exec -Dinput='%1$s/schemas/orders/sample' -Dwarehouse=tables
            '%1$s/target/forager/bin/forager' --warehouse tables -e 'SELECT id, day FROM paid'\
            """
                .formatted(clone));

    assertThat(output).contains("1001\t2024-03-01\n1002\t2024-03-01\n1005\t2024-03-02\n");
  }
}
