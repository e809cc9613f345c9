package dev.forager.catalog.embedded;

import static dev.forager.catalog.CatalogContract.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.SampleTables;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse that another process holds, until it is killed in the middle of its work. */
class KilledProcessTest {
  /** Creates tables for ever, and prints the name of each once it is stored. */
  public static void main(String[] arguments) {
    Catalog catalog = EmbeddedMetastoreTest.open(Path.of("warehouse"));
    for (int i = 0; !System.out.checkError(); i++) {
      catalog.createTable(SampleTables.owned(named("t" + i)));
      System.out.println("t" + i);
    }
  }

  @Test
  void isRefusedWhileInUseAndWholeAfterwards(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path warehouse = folder.resolve("warehouse");
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                KilledProcessTest.class.getName())
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader stored = other.inputReader(StandardCharsets.UTF_8)) {
      assertThat(stored.lines().limit(3)).containsExactly("t0", "t1", "t2");
      assertThatThrownBy(() -> EmbeddedMetastoreTest.open(warehouse))
          .hasMessageContainingAll("in use", "forager metastore");
      other.destroyForcibly().waitFor();
    } finally {
      other.destroyForcibly();
    }

    try (Catalog catalog = EmbeddedMetastoreTest.open(warehouse)) {
      assertThat(catalog.tableNames("default")).contains("t0", "t1", "t2");
      catalog.createTable(SampleTables.owned(named("later")));
    }
    assertThat(folder.toFile().list()).containsExactly("warehouse");
  }
}
