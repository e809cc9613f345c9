package dev.forager.table.hive.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.SampleTables;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenamesTest extends WarehouseTestBase {
  private void createWithTwoPartitions() throws IOException {
    run(
        "CREATE TABLE t (a int) PARTITIONED BY (p int, q int); ALTER TABLE t ADD PARTITION (p=1, q=1) PARTITION (p=2, q=2) LOCATION '@/outside'");
    write(folderOf("t").resolve("p=1/q=1/000000_0"));
  }

  private List<String> locations(String table) {
    return Tables.partitions(session.catalog, session.table(table)).stream()
        .map(each -> each.getSd().getLocation())
        .sorted()
        .toList();
  }

  @Test
  void aTableTakesItsOwnFolderAlong() throws IOException {
    createWithTwoPartitions();
    Path old = folderOf("t");

    run("ALTER TABLE t RENAME TO u; CREATE TABLE t (a int)");

    assertThat(folderOf("u")).isEqualTo(old.resolveSibling("u"));
    assertThat(filesIn(folderOf("u"))).containsExactly("p=1/q=1/000000_0");
    assertThat(locations("u"))
        .containsOnly("file:" + folderOf("u") + "/p=1/q=1", "file:" + scratch + "/outside");
    assertThat(session.table("u").getParameters()).containsKeys(Tables.TRANSLATED, Tables.PURGE);
    assertThat(filesIn(folderOf("t"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "EXTERNAL", "TEMPORARY"})
  void aFolderThatWasChosenStays(String kind) throws IOException {
    run("CREATE " + kind + " TABLE t (a int) LOCATION '@/data'");
    write(scratch.resolve("data/f"));

    assertThat(run("ALTER TABLE t RENAME TO u; SHOW TABLES")).containsExactly("u");
    assertThat(folderOf("u")).isEqualTo(scratch.resolve("data"));
    assertThat(filesIn(folderOf("u"))).containsExactly("f");
  }

  @Test
  void refusesANameOrFolderThatIsTaken() throws IOException {
    run("CREATE TABLE t (a int); CREATE TABLE u (a int)");
    write(folderOf("t").resolveSibling("v/input"));
    run(
        "CREATE EXTERNAL TABLE inside (a int) LOCATION '"
            + write(folderOf("u").resolve("in/f")).getParent()
            + "'");

    assertThatThrownBy(() -> run("ALTER TABLE t RENAME TO u"))
        .isInstanceOf(NameTakenException.class);
    assertThatThrownBy(() -> run("ALTER TABLE t RENAME TO v")).hasMessageContaining("in use");
    assertThatThrownBy(() -> run("ALTER TABLE u RENAME TO w")).hasMessageContaining("inside");
    assertThat(run("SHOW TABLES")).containsExactly("inside", "t", "u");
  }

  @Test
  void aPartitionTakesItsFolderAlong() throws IOException {
    createWithTwoPartitions();

    run("ALTER TABLE t PARTITION (p=1, q=1) RENAME TO PARTITION (p=07, q=8)");

    assertThat(run("SHOW PARTITIONS t")).containsExactly("p=2/q=2", "p=7/q=8");
    assertThat(filesIn(folderOf("t"))).containsExactly("p=7/q=8/000000_0");
    assertThat(locations("t")).contains("file:" + folderOf("t") + "/p=7/q=8");
    assertThatThrownBy(
            () -> run("ALTER TABLE t PARTITION (p=7, q=8) RENAME TO PARTITION (p=2, q=2)"))
        .isInstanceOf(NameTakenException.class);
  }

  @Test
  void propertiesAloneMoveNothing() throws IOException {
    Path other = write(scratch.resolve("other/f"));

    run(
        "CREATE TABLE t (a int) TBLPROPERTIES ('forager_moving_from'='file:@/other', 'forager_moving_to'='file:@/taken', 'forager_moving_token'='x'); DESCRIBE t");

    assertThat(other).exists();
    assertThat(scratch.resolve("taken")).doesNotExist();
  }

  @Test
  void aTableOfAnotherClientCanBeChanged() {
    stored.createTable(SampleTables.owned(new TableName(database, "t"), "p"));

    assertThat(
            run(
                "ALTER TABLE t ADD PARTITION (p='x'); ALTER TABLE t CHANGE n m int CASCADE; ALTER TABLE t RENAME TO u; SHOW CREATE TABLE u"))
        .contains("  `m` int,", "  'file:" + folderOf("u") + "'");
  }

  /** The process dies just before its nth change to the metastore. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void aRenameThatWasCutShortLosesNothingAndCanBeRunAgain(int change) throws IOException {
    createWithTwoPartitions();
    AtomicInteger changes = new AtomicInteger();
    Catalog dying =
        (Catalog)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Catalog.class},
                (proxy, method, arguments) -> {
                  if (method.getName().matches("(alter|rename).*")
                      && changes.incrementAndGet() >= change) {
                    throw new IllegalStateException("killed");
                  }
                  return method.invoke(stored, arguments);
                });
    try (DdlSession killed =
        new DdlSession(new SessionCatalog(() -> dying, Settings.NONE), database, scratch)) {
      assertThatThrownBy(() -> killed.run("ALTER TABLE t RENAME TO u")).hasMessage("killed");
    }

    FolderMove.settle(
        session.catalog, new TableName(database, "t"), Storage.configuration(Settings.NONE));
    assertThat(filesIn(folderOf("t"))).containsExactly("p=1/q=1/000000_0");
    assertThat(locations("t")).contains("file:" + folderOf("t") + "/p=1/q=1");

    run("ALTER TABLE t RENAME TO u");
    assertThat(folderOf("u").resolveSibling("u/p=1/q=1/000000_0")).exists();
    assertThat(locations("u")).contains("file:" + folderOf("u") + "/p=1/q=1");
    assertThat(FolderMove.isPending(session.table("u"))).isFalse();
  }
}
