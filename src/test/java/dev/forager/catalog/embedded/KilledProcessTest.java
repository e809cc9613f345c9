package dev.forager.catalog.embedded;

import static dev.forager.catalog.CatalogContract.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.SampleTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse that another process uses, until it is killed in the middle of its work. */
class KilledProcessTest {
  @Test
  void isSharedWhileInUseAndWholeAfterwards(@TempDir Path folder) throws IOException {
    try (TableMaker other = new TableMaker(folder, "t")) {
      List<String> stored = new ArrayList<>(other.awaitProgress());
      try (Catalog catalog = EmbeddedMetastoreTest.open(folder.resolve("warehouse"))) {
        catalog.createTable(SampleTables.owned(named("between")));
        assertThat(catalog.tableNames("default")).containsAll(stored);

        // The other process gets on only if this one hands the warehouse back.
        stored.addAll(other.awaitProgress());
        stored.addAll(other.kill());

        catalog.createTable(SampleTables.owned(named("later")));
        assertThat(catalog.tableNames("default")).containsAll(stored).contains("between", "later");
      }
    }
    assertThat(folder.toFile().list()).containsExactly("warehouse");
  }
}
