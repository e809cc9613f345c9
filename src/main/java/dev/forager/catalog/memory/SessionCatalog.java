package dev.forager.catalog.memory;

import com.google.common.base.Suppliers;
import dev.forager.catalog.Catalog;
import dev.forager.catalog.Databases;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.catalog.Views;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.View;
import dev.forager.plan.ddl.Disposal;
import dev.forager.storage.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * A session's temporary tables, laid over another catalog, whose tables of the same names they
 * hide. The other catalog is asked for only when it is needed, so it may still be starting. Closing
 * this one removes the scratch folders and leaves the other open.
 */
public final class SessionCatalog implements Catalog {
  private final Supplier<Catalog> stored;
  private final boolean preview;
  private final ScratchFolders scratch;
  private final Map<TableName, MemoryTable> temporary = new HashMap<>();

  /** What {@link #peek} has just read. It serves the next lookup only. */
  private @Nullable Table readAhead;

  public SessionCatalog(Supplier<Catalog> stored, Settings settings) {
    this(stored, settings, false);
  }

  private SessionCatalog(Supplier<Catalog> stored, Settings settings, boolean preview) {
    this.preview = preview;
    scratch = new ScratchFolders(Suppliers.memoize(() -> Storage.configuration(settings)));
    this.stored =
        Suppliers.memoize(() -> preview ? new PreviewCatalog(stored.get(), scratch) : stored.get());
  }

  /** A catalog that keeps every change in memory, and only reads the other. */
  public static SessionCatalog preview(Supplier<Catalog> stored, Settings settings) {
    return new SessionCatalog(stored, settings, true);
  }

  public static boolean isPreview(Catalog catalog) {
    return catalog instanceof SessionCatalog session && session.preview;
  }

  /**
   * A location for a temporary table that is made when the table is, and removed with it. It lies
   * in the database's folder, which a cluster's workers can reach.
   */
  public String scratchLocation(Database database, String table) {
    return scratch.proposeFor(database, table);
  }

  /** Lends a private folder there to some work. */
  public <T> T withScratchFolder(String database, java.util.function.Function<String, T> work) {
    String folder = ScratchFolders.propose(Databases.location(this, database), "rows");
    try {
      scratch.makeIfScratch(folder);
      return work.apply(folder);
    } finally {
      scratch.removeIfMade(folder);
    }
  }

  /** Puts temporary tables' files there instead, and leaves them when this is closed. */
  public void keepFilesIn(org.apache.hadoop.fs.Path folder) {
    scratch.keepIn(folder);
  }

  public void removeKeptFiles() {
    scratch.removeKept();
  }

  /** The temporary tables and their partitions, for {@link #restore}. */
  public byte[] save() {
    return MemoryTable.write(temporary.values());
  }

  /** Puts those of an earlier session, whose files were kept, in place of this one's. */
  public void restore(byte[] saved) {
    temporary.clear();
    for (MemoryTable each : MemoryTable.read(saved)) {
      Table table = each.table();
      temporary.put(Tables.name(table), each);
      scratch.adopt(table.getSd().getLocation());
    }
  }

  /** Whether the table's files are removed when its session ends. */
  public static boolean losesFiles(Table table) {
    return Tables.isTemporary(table) && ScratchFolders.isScratch(table.getSd().getLocation());
  }

  static String localScratchLocation(String table) {
    Path folder = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    return ScratchFolders.propose("file:" + folder, table);
  }

  public List<Table> temporaryTables() {
    return temporary.values().stream().map(MemoryTable::table).toList();
  }

  @Override
  public List<String> databaseNames() {
    return stored.get().databaseNames();
  }

  @Override
  public Optional<Database> database(String name) {
    return stored.get().database(name);
  }

  @Override
  public void createDatabase(Database database) {
    stored.get().createDatabase(database);
  }

  @Override
  public String tablesFolder(Database database) {
    return stored.get().tablesFolder(database);
  }

  @Override
  public void dropDatabase(String name) {
    stored.get().dropDatabase(name);
  }

  @Override
  public List<String> tableNames(String database) {
    Stream<String> own =
        temporary.keySet().stream()
            .filter(name -> name.database().equalsIgnoreCase(database))
            .map(TableName::table);
    return Stream.concat(own, stored.get().tableNames(database).stream())
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public List<String> viewNames(String database) {
    return stored.get().viewNames(database);
  }

  @Override
  public Optional<Table> table(TableName name) {
    Optional<Table> known =
        Optional.ofNullable(readAhead).filter(table -> Tables.name(table).equals(name));
    forgetLookups();
    MemoryTable own = temporary.get(name);
    return own == null ? known.or(() -> stored.get().table(name)) : Optional.of(own.table());
  }

  /** As {@link #table}, but asking for the same table next costs no further call. */
  public Optional<Table> peek(TableName name) {
    Optional<Table> found = table(name);
    readAhead = found.filter(table -> !table.isTemporary()).map(Table::deepCopy).orElse(null);
    return found;
  }

  public Optional<View> view(TableName name) {
    return peek(name).flatMap(Views::of);
  }

  /** Makes the next lookup ask the metastore. */
  public void forgetLookups() {
    readAhead = null;
  }

  /** A temporary table without a location gets a scratch folder. */
  @Override
  public void createTable(Table table) {
    if (!Tables.isTemporary(table)) {
      stored.get().createTable(table);
      return;
    }
    TableName name = Tables.name(table);
    if (temporary.containsKey(name)) {
      throw new NameTakenException("create temporary table " + name);
    }
    Table placed = table.deepCopy();
    if (preview && (Tables.ownsFiles(table) || !table.getSd().isSetLocation())) {
      placed.getSd().setLocation(localScratchLocation(name.table()));
    } else if (!table.getSd().isSetLocation()) {
      Database database =
          database(name.database()).orElseThrow(() -> Tables.noDatabase(name.database()));
      placed.getSd().setLocation(scratchLocation(database, name.table()));
    }
    if (Tables.ownsFiles(table) || !table.getSd().isSetLocation()) {
      scratch.makeIfScratch(placed.getSd().getLocation());
    }
    temporary.put(name, new MemoryTable(placed));
  }

  @Override
  public void alterTable(Table table) {
    forgetLookups();
    MemoryTable own = temporary.get(Tables.name(table));
    if (own == null) {
      stored.get().alterTable(table);
    } else {
      own.alter(table);
    }
  }

  @Override
  public void alterColumns(Table table, Set<ColumnOption> options) {
    forgetLookups();
    if (temporary.containsKey(Tables.name(table))) {
      Catalog.super.alterColumns(table, options);
    } else {
      stored.get().alterColumns(table, options);
    }
  }

  @Override
  public void renameTable(TableName name, Table renamed) {
    forgetLookups();
    MemoryTable own = temporary.remove(name);
    if (own == null) {
      stored.get().renameTable(name, renamed);
    } else {
      own.alter(renamed);
      temporary.put(Tables.name(renamed), own);
    }
  }

  @Override
  public void dropTable(TableName name, Disposal disposal) {
    forgetLookups();
    MemoryTable own = temporary.remove(name);
    if (own == null) {
      stored.get().dropTable(name, disposal);
    } else if (Tables.ownsFiles(own.table())) {
      scratch.removeIfMade(own.table().getSd().getLocation());
    }
  }

  @Override
  public List<String> partitionNames(TableName table) {
    MemoryTable own = temporary.get(table);
    return own == null ? stored.get().partitionNames(table) : own.partitionNames();
  }

  @Override
  public List<String> partitionNames(TableName table, List<String> values) {
    MemoryTable own = temporary.get(table);
    return own == null ? stored.get().partitionNames(table, values) : own.partitionNames();
  }

  @Override
  public List<Partition> partitions(TableName table, List<String> names) {
    MemoryTable own = temporary.get(table);
    return own == null ? stored.get().partitions(table, names) : own.partitions(names);
  }

  @Override
  public void checkStorable(Table table, List<String> names) {
    if (!Tables.isTemporary(table)) {
      stored.get().checkStorable(table, names);
    }
  }

  @Override
  public void addPartitions(TableName table, List<Partition> partitions) {
    MemoryTable own = temporary.get(table);
    if (own == null) {
      stored.get().addPartitions(table, partitions);
    } else {
      own.add(partitions);
      String location = own.table().getSd().getLocation();
      partitions.forEach(each -> scratch.makeInside(location, each.getSd().getLocation()));
    }
  }

  @Override
  public void alterPartitions(TableName table, List<Partition> partitions) {
    MemoryTable own = temporary.get(table);
    if (own == null) {
      stored.get().alterPartitions(table, partitions);
    } else {
      own.alterPartitions(partitions);
    }
  }

  @Override
  public void renamePartition(TableName table, List<String> values, Partition renamed) {
    if (temporary.containsKey(table)) {
      Catalog.super.renamePartition(table, values, renamed);
    } else {
      stored.get().renamePartition(table, values, renamed);
    }
  }

  @Override
  public void dropPartition(TableName table, List<String> values) {
    MemoryTable own = temporary.get(table);
    if (own == null) {
      stored.get().dropPartition(table, values);
    } else {
      own.drop(values);
    }
  }

  @Override
  public Optional<Function> function(String database, String name) {
    return stored.get().function(database, name);
  }

  @Override
  public List<String> functionNames(String database) {
    return stored.get().functionNames(database);
  }

  @Override
  public void createFunction(Function function) {
    stored.get().createFunction(function);
  }

  @Override
  public void dropFunction(String database, String name) {
    stored.get().dropFunction(database, name);
  }

  @Override
  public void close() {
    temporary.clear();
    scratch.close();
  }
}
