package dev.forager.table.hive.commit;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.error.ForagerException;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.journal.Claim;
import dev.forager.table.hive.journal.Claims;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * Finds the other tables, partitions and databases whose files lie in a table's folders. That takes
 * a walk through the whole metastore, so it is made only for a folder that holds something which
 * the table's own writers would not have put there.
 */
public final class NestedLocations {
  /** How Hive, Trino, Impala, Spark and Forager name their output. */
  private static final Pattern ENGINE_OUTPUT =
      Pattern.compile("part-.*|\\d{6,}_\\d+.*|\\p{XDigit}+-\\p{XDigit}+_\\d+_data\\..*");

  private static final Pattern UNION_FOLDER = Pattern.compile("^HIVE_UNION_SUBDIR_\\d+/");

  private final TableSite site;
  private final Disk disk;
  private final List<Claim> temporary;
  private @Nullable Claims all;
  private @Nullable Claims siblings;

  /** Takes the session's temporary tables, which the catalog at hand may not know. */
  public NestedLocations(TableSite site, List<Claim> temporary) {
    this.site = site;
    this.temporary = temporary;
    disk = site.disk();
  }

  /** The session's temporary tables and their partitions, other than the one named. */
  public static List<Claim> temporary(Catalog catalog, TableName except) {
    List<Claim> claims = new ArrayList<>();
    if (catalog instanceof SessionCatalog session) {
      for (Table table : session.temporaryTables()) {
        if (!Tables.name(table).equals(except)) {
          claims.add(Claim.of(table));
          partitions(catalog, table).forEach(each -> claims.add(Claim.of(table, each)));
        }
      }
    }
    return claims;
  }

  /**
   * The owners of those of a folder's files that are another's, by the files' paths within it.
   *
   * @param ours the claims of the partitions that the change empties
   */
  SortedMap<String, Claim> owners(
      Change change,
      String partition,
      Path folder,
      SortedMap<String, FileStatus> files,
      Set<Claim> ours)
      throws IOException {
    SortedMap<String, Claim> owners = new TreeMap<>();
    if (files.isEmpty()) {
      return owners;
    }
    Path real = Claims.real(disk, folder);
    // Tables may share a folder on purpose, but one must not delete raw files that another reads.
    boolean borrowed =
        change.adds()
            ? change.format() != null
                && !files.keySet().stream().allMatch(NestedLocations::isEngineOutput)
            : !partition.isEmpty() && !real.equals(Storage.child(realTable(), partition));
    boolean nested = files.entrySet().stream().anyMatch(NestedLocations::isNested);
    if (!borrowed && !nested) {
      return owners;
    }
    Claims claims =
        nested || change.adds() || !TableFolder.isWithin(real, realTable()) ? all() : siblings();
    for (String name : files.keySet()) {
      Stream.concat(
              claims.between(Storage.child(real, name), real),
              borrowed ? claims.at(real) : Stream.empty())
          .filter(claim -> !ours.contains(claim))
          .findFirst()
          .ifPresent(claim -> owners.put(name, claim));
    }
    return owners;
  }

  /** See {@link Commits#checkDroppable}. */
  public void checkDroppable(Table table, List<Table> companions) throws IOException {
    Set<String> owners =
        companions.stream()
            .filter(Tables::ownsFiles)
            .map(each -> Tables.name(each).toString())
            .collect(Collectors.toSet());
    for (Claim claim : inside(table)) {
      if (!owners.contains(claim.name())) {
        throw new ForagerException(
            "Cannot drop %1$s: its folder would be deleted, and %2$s lies in it. To drop it and keep all files, first run ALTER TABLE %1$s SET TBLPROPERTIES ('EXTERNAL'='TRUE')."
                .formatted(Tables.name(table), claim));
      }
    }
  }

  /** The places from which tables read: for one with partitions, only those that are registered. */
  Claims read() throws IOException {
    Catalog catalog = site.catalog();
    Claims claims = new Claims(disk);
    for (Claim claim : temporary) {
      add(claims, claim);
    }
    for (String database : catalog.databaseNames()) {
      for (Table table : storedTables(database)) {
        if (table.getPartitionKeysSize() == 0) {
          add(claims, Claim.of(table));
        }
        addPartitions(claims, table);
      }
    }
    return claims;
  }

  /** Those that would go with the table's folder, other than its own partitions. */
  private List<Claim> inside(Table table) throws IOException {
    Set<Claim> ours = new HashSet<>();
    Set<Path> folders = new HashSet<>();
    for (Partition partition : partitions(site.catalog(), table)) {
      ours.add(Claim.of(table, partition));
      Path folder = site.path(partition.getSd().getLocation());
      while (TableFolder.isWithin(folder, site.folder().path()) && folders.add(folder)) {
        folder = folder.getParent();
      }
    }
    return holdsForeign(site.folder().path(), folders)
        ? all().below(realTable()).filter(claim -> !ours.contains(claim)).toList()
        : List.of();
  }

  /** Whether there is a subfolder that is no partition's, or one that holds raw files. */
  private boolean holdsForeign(Path folder, Set<Path> known) throws IOException {
    for (FileStatus child : disk.list(folder)) {
      String name = child.getPath().getName();
      Path path = Storage.child(folder, name);
      if (child.isFile()) {
        if (!folder.equals(site.folder().path())
            && !Storage.isHidden(name)
            && !isEngineOutput(name)) {
          return true;
        }
      } else if (!TableFolder.isOwn(name)
          && !UNION_FOLDER.matcher(name + "/").matches()
          && (!known.contains(path) || holdsForeign(path, known))) {
        return true;
      }
    }
    return false;
  }

  private Path realTable() throws IOException {
    return Claims.real(disk, site.folder().path());
  }

  private Claims all() throws IOException {
    if (all == null) {
      Claims claims = new Claims(disk);
      for (Claim claim : temporary) {
        add(claims, claim);
      }
      for (String database : site.catalog().databaseNames()) {
        addDatabase(claims, database);
      }
      all = claims;
    }
    return all;
  }

  /** The table's own partitions, one of which may be another name for a second one's folder. */
  private Claims siblings() throws IOException {
    if (siblings == null) {
      Claims claims = new Claims(disk);
      addPartitions(claims, Tables.require(site.catalog(), site.folder().name()));
      siblings = claims;
    }
    return siblings;
  }

  private void addDatabase(Claims claims, String name) throws IOException {
    Catalog catalog = site.catalog();
    String location = catalog.database(name).map(Database::getLocationUri).orElse(null);
    if (location != null) {
      add(claims, new Claim("database", name, location, false));
    }
    for (Table table : storedTables(name)) {
      if (!Tables.name(table).equals(site.folder().name())) {
        add(claims, Claim.of(table));
      }
      addPartitions(claims, table);
    }
  }

  /** The database's tables that have a location. */
  private List<Table> storedTables(String database) {
    return site.catalog().tableNames(database).stream()
        .flatMap(name -> site.catalog().table(new TableName(database, name)).stream())
        .filter(table -> table.isSetSd() && table.getSd().isSetLocation())
        .toList();
  }

  private void addPartitions(Claims claims, Table table) throws IOException {
    for (Partition partition : partitions(site.catalog(), table)) {
      if (partition.isSetSd() && partition.getSd().isSetLocation()) {
        add(claims, Claim.of(table, partition));
      }
    }
  }

  private void add(Claims claims, Claim claim) throws IOException {
    if (!claim.location().isEmpty()) {
      for (Path path : claim.paths(site.configuration())) {
        claims.add(claim, path);
      }
    }
  }

  private static List<Partition> partitions(Catalog catalog, Table table) {
    TableName name = Tables.name(table);
    return table.getPartitionKeysSize() == 0
        ? List.of()
        : catalog.partitions(name, catalog.partitionNames(name));
  }

  private static boolean isEngineOutput(String path) {
    return ENGINE_OUTPUT.matcher(UNION_FOLDER.matcher(path).replaceFirst("")).matches();
  }

  private static boolean isNested(Map.Entry<String, FileStatus> file) {
    return file.getValue().isDirectory()
        || UNION_FOLDER.matcher(file.getKey()).replaceFirst("").contains("/");
  }
}
