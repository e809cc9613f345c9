package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.error.ForagerException;
import dev.forager.plan.TableName;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.storage.disk.Store;
import dev.forager.table.hive.journal.TableFolder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Moves the folder of a table or of one partition, and the locations that point into it. The move
 * is first noted among the table's properties, so that after a kill the next statement that uses
 * the table finishes it. Every step may be repeated.
 */
public final class FolderMove {
  private static final String FROM = "forager_moving_from";
  private static final String TO = "forager_moving_to";

  private final Catalog catalog;
  private final Disk disk;

  public FolderMove(Catalog catalog, Configuration configuration) {
    this.catalog = catalog;
    this.disk = new HadoopDisk(configuration);
  }

  /** Finishes the table's move, if there is one. Otherwise it costs no call to the metastore. */
  public static void settle(SessionCatalog catalog, TableName name, Configuration configuration) {
    catalog
        .peek(name)
        .filter(FolderMove::isPending)
        .ifPresent(table -> new FolderMove(catalog, configuration).finish(table));
  }

  static boolean isPending(Table table) {
    return table.isSetParameters() && table.getParameters().containsKey(TO);
  }

  /** Refuses what would keep {@link #run} from its end. */
  void check(Table table, Path from, Path to) {
    StorageFailures.doing(
        "move " + from,
        () -> {
          if (!Store.of(from).renamesAtomically()
              || !from.toUri().resolve("/").equals(to.toUri().resolve("/"))) {
            throw new ForagerException(
                "Cannot move %s to %s in one step. To keep the files where they are, first set the property 'EXTERNAL'='TRUE' of %s."
                    .formatted(from, to, Tables.name(table)));
          }
          if (!disk.names(to).isEmpty()) {
            throw new ForagerException(
                "Cannot move %s to %s: that folder is in use. Remove it, or choose another name."
                    .formatted(from, to));
          }
        });
  }

  /** Returns the table as it is afterwards. */
  Table run(Table table, Path from, Path to) {
    table.putToParameters(FROM, from.toString());
    table.putToParameters(TO, to.toString());
    catalog.alterTable(table);
    finish(table);
    return Tables.require(catalog, Tables.name(table));
  }

  void finish(Table table) {
    Path from = new Path(table.getParameters().get(FROM));
    Path to = new Path(table.getParameters().get(TO));
    StorageFailures.doing("move " + from + " to " + to, () -> moveFolder(table, from, to));
    List<Partition> moved =
        Tables.partitions(catalog, table).stream()
            .filter(partition -> Folders.holds(from.toString(), partition.getSd().getLocation()))
            .toList();
    moved.forEach(partition -> follow(partition.getSd(), from, to));
    catalog.alterPartitions(Tables.name(table), moved);
    unmark(table, storage -> follow(storage, from, to));
  }

  private void moveFolder(Table table, Path from, Path to) throws IOException {
    if (disk.status(from).isEmpty()) {
      return;
    }
    if (!disk.deleteIfEmpty(to)) {
      if (!TableFolder.visibleFiles(disk, from).isEmpty()) {
        throw new ForagerException(
            "Cannot finish moving the files of %s from %s to %s: both folders are in use. Bring its files together in one, and remove the other."
                .formatted(Tables.name(table), from, to));
      }
      return;
    }
    try {
      FolderPermissions.ofFolder(disk, from.getParent()).makeFolder(disk, to.getParent());
      if (!disk.move(from, to) && disk.status(to).isEmpty()) {
        throw new IOException("the file system refused");
      }
    } catch (IOException e) {
      if (disk.status(to).isEmpty() && disk.status(from).isPresent()) {
        unmark(table, storage -> {});
      }
      throw e;
    }
    disk.sync(List.of(from.getParent(), to.getParent()));
  }

  /** Another process may have finished the move, and changed the table since. */
  private void unmark(Table table, Consumer<StorageDescriptor> change) {
    catalog
        .table(Tables.name(table))
        .filter(current ->
            isPending(current)
                && Objects.equals(current.getParameters().get(TO), table.getParameters().get(TO)))
        .ifPresent(current -> {
          current.getParameters().remove(FROM);
          current.getParameters().remove(TO);
          change.accept(current.getSd());
          catalog.alterTable(current);
        });
  }

  /** Changes a location in {@code from} to the same place in {@code to}. */
  static void follow(StorageDescriptor storage, Path from, Path to) {
    if (Folders.holds(from.toString(), storage.getLocation())) {
      setLocation(
          storage,
          to + new Path(storage.getLocation()).toString().substring(from.toString().length()));
    }
  }

  /** Spark finds its own tables by a SerDe property, which must move too. */
  static void setLocation(StorageDescriptor storage, String location) {
    Map<String, String> properties = storage.getSerdeInfo().getParameters();
    Path old = new Path(storage.getLocation());
    if (properties != null) {
      properties.computeIfPresent(
          "path", (key, path) -> !path.isEmpty() && new Path(path).equals(old) ? location : path);
    }
    storage.setLocation(location);
  }
}
