package dev.forager.table.hive;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.error.ForagerException;
import dev.forager.plan.Column;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Disposal;
import dev.forager.storage.PartitionNames;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Host;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.storage.disk.Store;
import dev.forager.table.Checkpoint;
import dev.forager.table.CommitOutcome;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.Replaced;
import dev.forager.table.Staging;
import dev.forager.table.hive.commit.Change;
import dev.forager.table.hive.commit.Change.Effect;
import dev.forager.table.hive.commit.Change.Option;
import dev.forager.table.hive.commit.Committer;
import dev.forager.table.hive.commit.ConflictException;
import dev.forager.table.hive.commit.NestedLocations;
import dev.forager.table.hive.commit.Refusals;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.TableShape;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.TableState;
import dev.forager.table.hive.replay.InDoubtException;
import dev.forager.table.hive.replay.Registrar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Changes tables, all or nothing, and finishes changes that were interrupted. A change whose load
 * id the table already holds is not made again. One thread uses an instance at a time.
 */
public final class Commits {

  private final Catalog catalog;
  private final Configuration configuration;
  private final Host host;

  public Commits(Catalog catalog, Configuration configuration) {
    this(catalog, configuration, Host.real(configuration));
  }

  Commits(Catalog catalog, Configuration configuration, Host host) {
    this.catalog = catalog;
    this.configuration = configuration;
    this.host = host;
  }

  /** Begins a load, on the driver, before the source's files are listed. */
  public Staging stage(Target target, String loadId) {
    TableOperations operations = operations(target);
    return StorageFailures.getting(
        "load " + target.name(),
        () -> {
          Store.of(operations.site().folder().path());
          operations.settle();
          if (target.temporary()) {
            return operations.stage(
                loadId, null, sessionLocations(target), FolderPermissions.EVERYONE);
          }
          Optional<Table> table = catalog.table(target.name());
          if (table.isEmpty()) {
            operations.site().checkVacant();
          }
          return operations.stage(
              loadId,
              table.map(found -> Refusals.unchangedShape(found, target)).orElse(null),
              Map.of(),
              FolderPermissions.EVERYONE);
        });
  }

  /** Commits a load. It may be called again, anywhere, even while an earlier call still runs. */
  public Committed commit(CommitRequest request) {
    TableOperations operations = operations(request.target());
    Table newTable =
        request.newTable() instanceof HiveTable.Handle handle ? handle.record().deepCopy() : null;
    Path staging =
        Storage.child(operations.site().folder().staging(), new Path(request.staging()).getName());
    return StorageFailures.getting(
        "load " + request.target().name(),
        () -> new Committer(operations.site()).commit(Change.of(request, newTable), staging));
  }

  /** As {@link #commit}, with each kind of failure as a value. */
  public CommitOutcome attempt(CommitRequest request) {
    return attempt(() -> commit(request));
  }

  static CommitOutcome attempt(Supplier<Committed> commit) {
    try {
      return commit.get();
    } catch (ConflictException e) {
      return new CommitOutcome.Overtaken(String.valueOf(e.getMessage()));
    } catch (InDoubtException e) {
      return new CommitOutcome.Unknown(String.valueOf(e.getMessage()));
    } catch (ForagerException e) {
      return new CommitOutcome.Failed(String.valueOf(e.getMessage()));
    }
  }

  /** The result of the load, if it is in the table. */
  public Optional<Committed> committed(Target target, String loadId) {
    return StorageFailures.getting(
        reading(target.name()), () -> operations(target).committed(loadId));
  }

  /** The text that the last load with a {@link Checkpoint} of this key stored. */
  public Optional<String> checkpoint(Target target, String key) {
    return StorageFailures.getting(
        reading(target.name()), () -> operations(target).checkpoint(key));
  }

  /** Finishes an interrupted change, if there is one. Otherwise it only lists one folder. */
  public void settle(Table table) {
    if (table.isSetSd() && table.getSd().isSetLocation()) {
      StorageFailures.doing(reading(Tables.name(table)), () -> operations(table).settle());
    }
  }

  /** Settles the table and clears dead loads' staging. Says what it did, a sentence each. */
  public List<String> recover(Table table) {
    Tables.checkPlain(table);
    List<String> log = new ArrayList<>();
    StorageFailures.doing(
        "recover " + Tables.name(table), () -> operations(table).recover(log::add));
    return log.isEmpty() ? List.of("Nothing to recover in " + Tables.name(table) + ".") : log;
  }

  /** As {@link #recover}, but undoes an interrupted change instead of finishing it. */
  public List<String> abandon(Table table) {
    Tables.checkPlain(table);
    TableName name = Tables.name(table);
    TableOperations operations = operations(table);
    List<String> log = new ArrayList<>();
    JournalEntry undone =
        StorageFailures.getting("abandon the load of " + name, () -> operations.abandon(log::add))
            .orElse(null);
    StorageFailures.doing("recover " + name, () -> operations.recover(log::add));
    if (undone != null) {
      rejects()
          .withdraw(
              RejectsTable.of(
                  catalog, Tables.target(table, List.of(), Target.Mode.APPEND), undone.loadId()));
      if (Registrar.isCreatedBy(table, undone.loadId())) {
        catalog.dropTable(name);
        log.add("Dropped " + name + ", which that load had created.");
      }
    }
    return log.isEmpty() ? List.of("Nothing to abandon in " + name + ".") : log;
  }

  public LoadedFiles loadData(LoadDataRunner load) {
    Target target = load.target();
    return StorageFailures.getting(
        "load files into " + target.name(), () -> FileLoader.load(load, operations(target)));
  }

  /** Empties the table and each of its partitions, and forgets its checkpoints. */
  public Committed truncate(Table table, String loadId) {
    return truncate(
        table, Change.removing(Effect.TRUNCATE, loadId, List.of(), Set.of(Option.WHOLE_TABLE)));
  }

  /** Empties those of the partitions that exist. A table that has none is emptied whole. */
  public Committed truncate(Table table, List<List<String>> partitions, String loadId) {
    return table.getPartitionKeysSize() == 0
        ? truncate(table, loadId)
        : truncate(
            table, Change.removing(Effect.TRUNCATE, loadId, names(table, partitions), Set.of()));
  }

  private Committed truncate(Table table, Change change) {
    Tables.checkPlain(table);
    if (!Tables.ownsFiles(table)) {
      throw new ForagerException(
          "Cannot truncate %s: it is an external table, so its files are not its own. Set its property %s to true if they are."
              .formatted(Tables.name(table), Tables.PURGE));
    }
    return StorageFailures.getting(
        "truncate " + Tables.name(table),
        () ->
            operations(table)
                .stageAndCommit(change, TableShape.of(table), FolderPermissions.EVERYONE));
  }

  /** Drops those of the partitions that exist, with their files if the table owns them. */
  public Committed dropPartitions(
      Table table, List<List<String>> partitions, Disposal disposal, String loadId) {
    Tables.checkPlain(table);
    TableOperations operations = operations(table);
    List<String> names = names(table, partitions);
    return StorageFailures.getting(
        "drop partitions of " + Tables.name(table),
        () -> {
          if (Tables.ownsFiles(table) || operations.hasJournal()) {
            return operations.stageAndCommit(
                Change.removing(
                    Effect.DROP,
                    loadId,
                    names,
                    disposal == Disposal.PURGE ? Set.of(Option.PURGE) : Set.of()),
                TableShape.of(table),
                FolderPermissions.EVERYONE);
          }
          // Nothing was ever loaded here, and a folder of raw logs is not ours to write in.
          List<String> found =
              TableState.read(catalog, table, names).partitions().keySet().stream()
                  .sorted()
                  .toList();
          found.forEach(
              name -> catalog.dropPartition(Tables.name(table), PartitionNames.values(name)));
          return new Committed(loadId, found, "", Replaced.NOTHING);
        });
  }

  /**
   * Refuses to drop a table if another's files would go with its folder.
   *
   * @param companions the tables that are dropped with it
   */
  public void checkDroppable(Table table, List<Table> companions) {
    if (!Tables.ownsFiles(table) || Tables.isTemporary(table)) {
      return;
    }
    TableName name = Tables.name(table);
    StorageFailures.doing(
        "drop " + name,
        () ->
            new NestedLocations(operations(table).site(), NestedLocations.temporary(catalog, name))
                .checkDroppable(table, companions));
  }

  public RejectsStore rejects() {
    return new RejectsStore(this, catalog, host.disk());
  }

  /** The commit step of a temporary table may run where the session's partitions are unknown. */
  private Map<String, String> sessionLocations(Target target) {
    Map<String, String> locations = new HashMap<>();
    if (catalog instanceof SessionCatalog && !target.partitionKeys().isEmpty()) {
      catalog
          .table(target.name())
          .filter(Tables::isTemporary)
          .ifPresent(table ->
              TableState.read(catalog, table, catalog.partitionNames(target.name()))
                  .partitions()
                  .forEach(
                      (name, partition) -> locations.put(name, partition.getSd().getLocation())));
    }
    return locations;
  }

  TableOperations operations(Target target) {
    return new TableOperations(
        new TableSite(target.name(), target.descriptor().location(), catalog, configuration, host));
  }

  private TableOperations operations(Table table) {
    return new TableOperations(
        new TableSite(
            Tables.name(table), table.getSd().getLocation(), catalog, configuration, host));
  }

  static List<String> names(Table table, List<List<String>> partitions) {
    List<Column> keys = Tables.partitionKeys(table);
    if (keys.isEmpty() || partitions.stream().anyMatch(values -> values.size() != keys.size())) {
      throw new IllegalArgumentException(
          partitions + " are not partitions of " + Tables.name(table));
    }
    return partitions.stream().map(values -> PartitionNames.name(keys, values)).toList();
  }

  private static String reading(TableName table) {
    return "read the journal of " + table;
  }
}
