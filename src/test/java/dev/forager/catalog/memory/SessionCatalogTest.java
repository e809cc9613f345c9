package dev.forager.catalog.memory;

import static dev.forager.catalog.CatalogContract.named;
import static dev.forager.catalog.SampleTables.createIn;
import static dev.forager.catalog.SampleTables.folder;
import static dev.forager.catalog.SampleTables.owned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.SampleTables;
import dev.forager.catalog.Tables;
import dev.forager.catalog.embedded.EmbeddedMetastoreTest;
import dev.forager.plan.Settings;
import dev.forager.storage.ProcessName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionCatalogTest {
  @TempDir Path scratch;

  private static Table temporary(String name, String... keys) {
    Table table = owned(named(name), keys);
    table.setTemporary(true);
    return table;
  }

  @Test
  void aTemporaryTableHidesAStoredOneAndGoesWithItsPrivateFolder() throws IOException {
    try (Catalog stored = EmbeddedMetastoreTest.open(scratch)) {
      stored.createTable(owned(named("t")));
      try (Catalog session = new SessionCatalog(() -> stored, Settings.NONE)) {
        Path hiding = folder(createIn(session, temporary("t")));
        Files.createFile(folder(createIn(session, temporary("u"))).resolve("rows"));
        assertThat(Files.getPosixFilePermissions(hiding.getParent()))
            .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(session.tableNames("default")).containsExactly("t", "u");
        assertThatThrownBy(() -> session.createTable(temporary("t")))
            .isInstanceOf(NameTakenException.class);

        session.dropTable(named("t"));
        assertThat(hiding).doesNotExist();
        assertThat(Tables.require(session, named("t")).isTemporary()).isFalse();
      }
      assertThat(stored.tableNames("default")).containsExactly("t");
      assertThat(scratch.toFile().list()).containsExactlyInAnyOrder(".metastore", "t");
    }
  }

  @Test
  void theFoldersOfDeadSessionsAreClearedAndNoOthers() throws IOException {
    ProcessName self = ProcessName.current();
    long ended = 5_000_000;
    Path killed = leftBy("killed", self.machine() + "\n" + ended + "\n");
    Path silent = leftBy("silent", "elsewhere\n1\n");
    Files.setLastModifiedTime(silent, FileTime.from(Instant.now().minus(Duration.ofDays(8))));
    List<Path> kept =
        List.of(
            leftBy("alive", self.machine() + "\n" + self.pid() + "\n"),
            leftBy("far", "elsewhere\n" + ended + "\n"),
            leftBy("starting", self.machine() + "\n" + ended));

    try (Catalog stored = EmbeddedMetastoreTest.open(scratch);
        Catalog first = new SessionCatalog(() -> stored, Settings.NONE);
        Catalog second = new SessionCatalog(() -> stored, Settings.NONE)) {
      Path own = folder(createIn(first, temporary("t")));
      createIn(second, temporary("t"));
      assertThat(own.resolveSibling(".owner")).hasContent(self.machine() + "\n" + self.pid());
    }

    assertThat(List.of(killed, silent)).noneMatch(Files::exists);
    assertThat(kept).allMatch(Files::exists);
  }

  private Path leftBy(String name, String owner) throws IOException {
    Path folder = Files.createDirectory(scratch.resolve(".forager-session-" + name));
    Files.writeString(folder.resolve(".owner"), owner);
    return folder;
  }

  @Test
  void aTableOverGivenFilesNeedsNoMetastoreAndNeverDeletesThem() throws IOException {
    Path input = Files.createFile(scratch.resolve("input"));
    try (Catalog session =
        new SessionCatalog(
            () -> {
              throw new AssertionError("the metastore was asked for");
            },
            Settings.NONE)) {
      for (String name : List.of("dropped", "left")) {
        Table table = temporary(name, "k");
        table.getSd().setLocation("file:" + scratch);
        session.createTable(table);
        session.addPartitions(named(name), List.of(Tables.newPartition(table, List.of("1"))));
        assertThat(SampleTables.source(session, table).parts()).hasSize(1);
      }
      session.dropTable(named("dropped"));
    }
    assertThat(scratch.toFile().listFiles()).containsExactly(input.toFile());
  }
}
