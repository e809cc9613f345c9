package dev.forager.catalog.embedded;

import static dev.forager.catalog.CatalogContract.named;
import static dev.forager.catalog.SampleTables.owned;
import static dev.forager.catalog.embedded.EmbeddedMetastoreTest.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitingTest {
  @TempDir Path folder;

  /** Gives up as soon as it has heard of a wait. */
  record Impatience(List<String> notes) implements WaitListener {
    static Impatience listen() {
      Impatience listener = new Impatience(new CopyOnWriteArrayList<>());
      WarehouseWaits.reportTo(listener);
      return listener;
    }

    @Override
    public void note(String text) {
      notes.add(text);
    }

    @Override
    public boolean givesUp() {
      return !notes.isEmpty();
    }
  }

  @AfterEach
  void stopListening() {
    WarehouseWaits.reportTo(null);
  }

  @Test
  void namesTheHolderAndCanBeStoppedAndTriedAgain() throws IOException {
    Impatience listener = Impatience.listen();
    WarehouseLock holder =
        new WarehouseLock(WarehouseFolder.lockFile(folder), InstantSource.system());
    assertThat(holder.tryTake()).isTrue();
    try (Catalog catalog = open(folder)) {
      assertThatThrownBy(catalog::databaseNames).hasMessageContaining("Stopped waiting");
      assertThat(listener.notes())
          .containsExactly(
              "Waiting for the warehouse %s, which process %d has open."
                  .formatted(folder, ProcessHandle.current().pid()));
      assertThat(holder.isAwaited()).isFalse();

      holder.close();
      assertThat(catalog.databaseNames()).containsExactly("default");
    }
  }

  @Test
  void makesNoEmptyWarehouseInThePlaceOfOneThatWasMovedBetweenTurns() throws IOException {
    Path warehouse = folder.resolve("w");
    try (Catalog catalog = open(warehouse)) {
      catalog.createTable(owned(named("t")));
      EmbeddedMetastore.handOverDuring(() -> {});
      Files.move(warehouse, folder.resolve("away"));
      assertThatThrownBy(catalog::databaseNames).hasMessageContaining("moved or deleted");

      Files.move(folder.resolve("away"), warehouse);
      assertThat(catalog.tableNames("default")).containsExactly("t");
    }
  }
}
