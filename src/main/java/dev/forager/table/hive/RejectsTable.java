package dev.forager.table.hive;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.RowFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Directory;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.StoredAs;
import dev.forager.storage.HadoopUser;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.storage.disk.Store;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.vector.RejectRow;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Where one load's rejected lines go: its partition of {@code <target>_rejects}. Tasks write them
 * as {@link #target} into {@link #stagingFolder}, and {@link RejectsStore#commit} publishes them. A
 * load without rejects makes neither the table nor its folder.
 *
 * @param table the table as it is, or as it will be made
 */
public record RejectsTable(Table table, String loadId) implements Serializable {
  private static final List<Column> KEYS = List.of(new Column("load_id", "string"));
  private static final String SUFFIX = "_rejects";

  /** Refuses a table of that name that is not a rejects table. Changes nothing. */
  public static RejectsTable of(Catalog catalog, Target loaded, String loadId) {
    TableName name = nameFor(loaded.name());
    return new RejectsTable(
        catalog
            .table(name)
            .map(RejectsTable::checked)
            .orElseGet(() -> define(name, location(catalog, name, loaded))),
        loadId);
  }

  /** The directories that a database's scripts export share one rejects table. */
  public static TableName nameFor(TableName target) {
    return new TableName(
        target.database(), (Directory.of(target).isPresent() ? "export" : target.table()) + SUFFIX);
  }

  /** An overwrite, so that a retried load replaces the rejects of its earlier try. */
  public Target target() {
    return Tables.target(table, List.of(loadId), Target.Mode.OVERWRITE);
  }

  /**
   * Makes a folder, inside the loaded table's staging folder, that only the calling user can read.
   * The tasks call it, because they may run as another user than the driver.
   */
  public static String stagingFolder(String staging, Configuration configuration) {
    Path folder = new Path(staging, "_rejects");
    StorageFailures.doing(
        "make " + folder,
        () ->
            new HadoopDisk(configuration)
                .makeFolder(folder, new FsPermission((short) FolderPermissions.OWNER)));
    return folder.toString();
  }

  public RejectsTable withLoadId(String other) {
    return new RejectsTable(table, other);
  }

  /** Whether the table existed when the load began. */
  boolean wasStored() {
    return table.isSetCreateTime();
  }

  /** The table in the metastore, made if need be. Losing a race to make it is fine. */
  Table create(Catalog catalog, Disk disk) throws IOException {
    TableName name = Tables.name(table);
    if (catalog.table(name).isEmpty()) {
      Table created = table.deepCopy();
      // As with any table, files that were there before it are not its own to drop.
      if (!disk.names(new Path(table.getSd().getLocation())).stream()
          .allMatch(
              entry -> TableFolder.isOwn(entry) || entry.startsWith(KEYS.get(0).name() + "="))) {
        created.getParameters().remove(Tables.PURGE);
      }
      try {
        catalog.createTable(created);
      } catch (ForagerException e) {
        if (catalog.table(name).isEmpty()) {
          throw e;
        }
      }
    }
    return checked(Tables.require(catalog, name));
  }

  /** Makes the table's folder before the metastore would, and gives the widest mode allowed. */
  static int prepareFolder(Path folder, Collection<Path> sources, Disk disk) throws IOException {
    Store.of(folder);
    Optional<FileStatus> existing = disk.status(folder);
    FolderPermissions access =
        existing.isPresent()
            ? FolderPermissions.of(existing.get())
            : FolderPermissions.ofFolder(disk, folder.getParent());
    int widest =
        groupReads(access.group(), sources, disk)
            ? FolderPermissions.OWNER_AND_GROUP
            : FolderPermissions.OWNER;
    if (existing.isEmpty()) {
      access.atMost(widest).makeFolder(disk, folder);
    }
    return widest;
  }

  /** Whether every member of the group can read every one of the files, and reach it. */
  private static boolean groupReads(String group, Collection<Path> files, Disk disk)
      throws IOException {
    Set<Path> checked = new HashSet<>();
    for (Path file : files) {
      if (!Store.find(file).map(Store::hasPermissions).orElse(false)
          || disk.status(file).isEmpty()) {
        return false;
      }
      FsAction needed = FsAction.READ;
      for (Path path = disk.real(file);
          path != null && checked.add(path);
          path = path.getParent()) {
        Optional<FileStatus> status = disk.status(path);
        if (status.isEmpty() || !allows(status.get(), group, needed)) {
          return false;
        }
        needed = FsAction.EXECUTE;
      }
    }
    return !files.isEmpty();
  }

  /** With an access control list, the group's bits are only an upper limit. */
  private static boolean allows(FileStatus file, String group, FsAction action) {
    FsPermission permission = file.getPermission();
    return !file.hasAcl()
        && permission.getGroupAction().implies(action)
        && (file.getGroup().equals(group) || permission.getOtherAction().implies(action));
  }

  /** Whether it is a stored table with the columns and the key of a rejects table. */
  public static boolean hasShape(Table table) {
    return !Tables.isTemporary(table)
        && Tables.columns(table.getSd().getCols()).equals(RejectRow.COLUMNS)
        && Tables.partitionKeys(table).equals(KEYS);
  }

  private static Table checked(Table table) {
    if (!hasShape(table)
        || FileFormat.expectedBy(table.getSd().getInputFormat()) != FileFormat.ORC) {
      throw new ForagerException(
          "Cannot keep rejected lines in %s: a table of that name exists, and is not a rejects table (ORC, with file, byte_offset, reason, line and raw, partitioned by load_id). Rename or drop it."
              .formatted(Tables.name(table)));
    }
    return table;
  }

  /** In the database's folder, unless that is somewhere that the load's workers may not reach. */
  private static String location(Catalog catalog, TableName name, Target loaded) {
    Path database =
        new Path(
            catalog.tablesFolder(
                catalog
                    .database(name.database())
                    .orElseThrow(() -> Tables.noDatabase(name.database()))));
    URI ours = new Path(loaded.descriptor().location()).toUri();
    boolean together =
        Objects.equals(ours.getScheme(), database.toUri().getScheme())
            && Objects.equals(ours.getAuthority(), database.toUri().getAuthority());
    // A folder of Forager's own, such as a run's, goes away with all that is in it.
    boolean passing = Arrays.stream(ours.getPath().split("/")).anyMatch(TableFolder::isOwn);
    return together || passing || loaded.isDirectory()
        ? Storage.child(database, name.table()).toString()
        : loaded.descriptor().location() + SUFFIX;
  }

  /** External and purged, which is what a plain CREATE TABLE comes to on Hive 4. */
  private static Table define(TableName name, String location) {
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(fields(RejectRow.COLUMNS));
    storage.setLocation(location);
    StoredAs orc = FileFormat.ORC.holding(RowFormat.ORC);
    storage.setInputFormat(orc.input());
    storage.setOutputFormat(orc.output());
    storage.setSerdeInfo(new SerDeInfo(null, orc.serde(), new HashMap<>()));
    storage.setNumBuckets(-1);
    storage.setBucketCols(new ArrayList<>());
    storage.setSortCols(new ArrayList<>());
    storage.setParameters(new HashMap<>());
    Table table = new Table();
    table.setDbName(name.database());
    table.setTableName(name.table());
    table.setOwner(HadoopUser.name());
    table.setTableType("EXTERNAL_TABLE");
    table.setSd(storage);
    table.setPartitionKeys(fields(KEYS));
    table.putToParameters("EXTERNAL", "TRUE");
    table.putToParameters(Tables.PURGE, "TRUE");
    return table;
  }

  private static List<FieldSchema> fields(List<Column> columns) {
    return new ArrayList<>(
        columns.stream()
            .map(column -> new FieldSchema(column.name(), column.type(), null))
            .toList());
  }
}
