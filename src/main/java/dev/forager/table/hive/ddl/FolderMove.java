package dev.forager.table.hive.ddl;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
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
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Moves the folder of a table or of one partition, and the locations that point into it. A token
 * goes into the folder and into the table's properties first. If the token is later found at the
 * new place, the folder has moved, and anyone may correct the locations. Only the statement itself
 * moves files, so a property cannot make another user's process do that.
 */
public final class FolderMove {
  private static final String FROM = "forager_moving_from";
  private static final String TO = "forager_moving_to";
  private static final String TOKEN = "forager_moving_token";
  private static final List<String> MARKS = List.of(FROM, TO, TOKEN);
  private static final String TOKEN_FILE = ".forager-moving";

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
        .ifPresent(table -> new FolderMove(catalog, configuration).finishIfMoved(table));
  }

  static boolean isPending(Table table) {
    return table.isSetParameters() && table.getParameters().keySet().containsAll(MARKS);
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
          if (!disk.names(to).isEmpty() || disk.isLink(to)) {
            throw new ForagerException(
                "Cannot move %s to %s: that folder is in use. Remove it, or choose another name."
                    .formatted(from, to));
          }
        });
  }

  /** Returns the table as it is afterwards. */
  Table run(Table table, Path from, Path to) {
    String token = UUID.randomUUID().toString();
    StorageFailures.doing(
        "move " + from + " to " + to,
        () -> {
          Path file = new Path(from, TOKEN_FILE);
          FolderPermissions access = FolderPermissions.ofFolder(disk, from);
          disk.delete(file);
          access.write(disk, file, token.getBytes(StandardCharsets.UTF_8));
          disk.sync(List.of(file, from));
          table
              .getParameters()
              .putAll(Map.of(FROM, from.toString(), TO, to.toString(), TOKEN, token));
          catalog.alterTable(table);
          if (disk.status(to.getParent()).isEmpty()) {
            access.makeFolder(disk, to.getParent());
          }
          if (!disk.deleteIfEmpty(to) || !disk.move(from, to)) {
            throw new IOException("one of the two folders was changed meanwhile");
          }
          disk.sync(List.of(from.getParent(), to.getParent()));
          finish(table, from, to);
          disk.delete(new Path(to, TOKEN_FILE));
        });
    return Tables.require(catalog, Tables.name(table));
  }

  /** Tells whether it had moved. Until then the table is whole where it is. */
  @CanIgnoreReturnValue
  boolean finishIfMoved(Table table) {
    Path to = new Path(table.getParameters().get(TO));
    boolean moved =
        StorageFailures.getting("read " + to, () -> disk.read(new Path(to, TOKEN_FILE)))
            .filter(token ->
                new String(token, StandardCharsets.UTF_8).equals(table.getParameters().get(TOKEN)))
            .isPresent();
    if (moved) {
      finish(table, new Path(table.getParameters().get(FROM)), to);
    }
    return moved;
  }

  private void finish(Table table, Path from, Path to) {
    List<Partition> moved =
        Tables.partitions(catalog, table).stream()
            .filter(partition -> Folders.holds(from.toString(), partition.getSd().getLocation()))
            .toList();
    moved.forEach(partition -> follow(partition.getSd(), from, to));
    catalog.alterPartitions(Tables.name(table), moved);
    // Another process may have finished the move, and changed the table since.
    catalog
        .table(Tables.name(table))
        .filter(current ->
            Objects.equals(current.getParameters().get(TOKEN), table.getParameters().get(TOKEN)))
        .ifPresent(current -> {
          MARKS.forEach(current.getParameters()::remove);
          follow(current.getSd(), from, to);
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
