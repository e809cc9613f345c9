package dev.forager.table.hive.replay;

import com.google.common.primitives.Longs;
import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.plan.Setting;
import dev.forager.plan.TableName;
import dev.forager.storage.PartitionNames;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.storage.disk.Store;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.PartitionSlot;
import dev.forager.table.hive.journal.JournalEntry.Registration;
import dev.forager.table.hive.journal.Statistics;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableShape;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.TableState;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializer;
import org.apache.thrift.protocol.TJSONProtocol;

/**
 * Carries out an entry's changes in the metastore. It reads before every write, so a call whose
 * outcome was unknown is checked by the next try.
 *
 * <p>A metastore cannot refuse a write that comes too late. So each write follows a look at the
 * journal, and {@link #undoLateWrites} takes back what still slipped through.
 */
public final class Registrar {

  private final TableSite site;
  private final Catalog catalog;
  private final JournalEntry entry;
  private final Registration registration;
  private boolean wrote;

  Registrar(TableSite site, JournalEntry entry, Registration registration) {
    this.site = site;
    this.entry = entry;
    this.registration = registration;
    catalog = site.catalog();
  }

  public static String definition(Table table, TableFolder folder, String loadId)
      throws IOException {
    Table marked = table.deepCopy();
    marked.getSd().setLocation(folder.path().toString());
    marked.putToParameters(Setting.CREATED_BY.key(), loadId);
    try {
      return new String(
          new TSerializer(new TJSONProtocol.Factory()).serialize(marked), StandardCharsets.UTF_8);
    } catch (TException e) {
      throw new IOException(e);
    }
  }

  /**
   * Creates the entry's table, if it has one. Gives the reason if the entry must be void: another
   * table has the name, or the metastore refuses on the last try.
   */
  Optional<String> createTable(boolean lastTry) throws IOException {
    String definition = registration.definition();
    if (definition == null) {
      return Optional.empty();
    }
    TableName name = new TableName(registration.database(), registration.name());
    if (catalog.table(name).isEmpty() && site.journal().isPending(entry)) {
      Table table = new Table();
      try {
        new TDeserializer(new TJSONProtocol.Factory())
            .deserialize(table, definition.getBytes(StandardCharsets.UTF_8));
        table.getSd().setLocation(site.folder().path().toString());
        catalog.createTable(table);
      } catch (TException e) {
        throw new IOException("the table's definition in the journal is damaged", e);
      } catch (ForagerException e) {
        if (catalog.table(name).isEmpty()) {
          if (lastTry) {
            return Optional.of(StorageFailures.reason(e));
          }
          throw e;
        }
      }
    }
    return ownTable().isPresent()
        ? Optional.empty()
        : Optional.of("another table has taken its name.");
  }

  /** Before any file moves: no statistics may claim to be accurate, and dropped partitions go. */
  void prepare() throws IOException {
    Optional<Table> own = ownTable();
    Optional<Table> table =
        own.isPresent() ? own : catalog.table(site.folder().name()).filter(site::isHome);
    if (table.isEmpty()) {
      return;
    }
    TableState state = read(table.get(), entry.slots());
    Writes writes = new Writes(state);
    for (PartitionSlot slot : entry.slots()) {
      if (!slot.dropped() || own.isEmpty()) {
        writes.withdraw(slot);
      } else if (state.has(slot.partition()) && site.journal().isPending(entry)) {
        wrote = true;
        catalog.dropPartition(Tables.name(state.table()), PartitionNames.values(slot.partition()));
      }
    }
    writes.send();
  }

  /** After all files have moved: partitions, formats and statistics. */
  void register(List<PartitionSlot> slots) throws IOException {
    Optional<Table> table = ownTable();
    if (table.isEmpty()) {
      return;
    }
    Writes writes = new Writes(read(table.get(), slots));
    for (PartitionSlot slot : slots) {
      if (!slot.dropped()) {
        writes.describe(slot, onDisk(slot).confirming(slot.after()));
      }
    }
    writes.send();
  }

  /** What was written here may have landed on top of a later entry's writes, or of a rollback's. */
  void undoLateWrites() throws IOException {
    wrote = wrote && (!site.journal().isNewest(entry) || site.journal().isAbandoned(entry));
    Optional<Table> table = wrote ? ownTable() : Optional.empty();
    if (table.isEmpty()) {
      return;
    }
    TableState state = read(table.get(), entry.slots());
    Writes writes = new Writes(state);
    for (PartitionSlot slot : entry.slots()) {
      if (state.has(slot.partition())) {
        writes.withdraw(slot);
      } else if (slot.dropped() && Store.find(location(slot)).isPresent()) {
        Statistics found = onDisk(slot);
        if (found.files() > 0 && !found.sameFilesAs(slot.after())) {
          writes.describe(slot, found);
        }
      }
    }
    writes.sendRegardless();
    wrote = false;
  }

  /**
   * Takes back what a replay may have stored about a slot whose files are as they were before.
   *
   * @param gone whether the entry had made the folder, which is now missing again
   */
  void undo(PartitionSlot slot, boolean gone, Consumer<String> log) {
    Table table = ownTable().orElse(null);
    if (table == null) {
      return;
    }
    TableState state = read(table, List.of(slot));
    if (!state.has(slot.partition())) {
      if (slot.dropped()) {
        log.accept(
            "Partition %s stays dropped, and its files are in %s. ALTER TABLE ADD PARTITION brings it back."
                .formatted(slot.partition(), location(slot)));
      }
    } else if (gone && !slot.partition().isEmpty()) {
      catalog.dropPartition(Tables.name(table), PartitionNames.values(slot.partition()));
    } else {
      Writes writes = new Writes(state);
      writes.withdraw(slot);
      writes.sendRegardless();
    }
  }

  /** Whether the partition no longer has the format that its old files are in. */
  boolean hasReplacedFormat(PartitionSlot slot) {
    Table table = slot.replacesFormat() ? ownTable().orElse(null) : null;
    if (table == null) {
      return false;
    }
    TableState state = read(table, List.of(slot));
    return state.hasBucketsOfTable(slot.partition())
        && state
            .descriptor(slot.partition())
            .filter(stored -> TableShape.sameLayout(stored, Tables.descriptor(table)))
            .isPresent();
  }

  /** The entry's table, under its old name or the caller's; not a later one in the same folder. */
  private Optional<Table> ownTable() {
    TableName recorded = new TableName(registration.database(), registration.name());
    Optional<Table> table = catalog.table(recorded).filter(this::isOwn);
    return table.isPresent() || recorded.equals(site.folder().name())
        ? table
        : catalog.table(site.folder().name()).filter(this::isOwn);
  }

  private boolean isOwn(Table table) {
    return site.isHome(table)
        && (registration.definition() == null
            ? table.getCreateTime() == registration.created()
            : isCreatedBy(table, entry.loadId()));
  }

  public static boolean isCreatedBy(Table table, String loadId) {
    return table.isSetParameters()
        && loadId.equals(table.getParameters().get(Setting.CREATED_BY.key()));
  }

  private TableState read(Table table, List<PartitionSlot> slots) {
    int keys = table.getPartitionKeysSize();
    return TableState.read(
        catalog,
        table,
        slots.stream()
            .map(PartitionSlot::partition)
            .filter(name -> PartitionNames.values(name).size() == keys)
            .toList());
  }

  private Statistics onDisk(PartitionSlot slot) throws IOException {
    return Statistics.of(TableFolder.visibleFiles(site.disk(), location(slot)).values());
  }

  private Path location(PartitionSlot slot) {
    return site.folder().resolve(slot.folder());
  }

  /** Changes that are sent together, leaving out those that would change nothing. */
  private final class Writes {
    private final TableState state;
    private final Table table;
    private final List<Partition> added = new ArrayList<>();
    private final List<Partition> altered = new ArrayList<>();

    Writes(TableState state) {
      this.state = state;
      table = state.table().deepCopy();
    }

    void withdraw(PartitionSlot slot) {
      Map<String, String> parameters = state.parameters(slot.partition());
      Statistics.withdraw(parameters);
      if (!parameters.equals(state.parameters(slot.partition()))) {
        set(slot, parameters, false);
      }
    }

    void describe(PartitionSlot slot, Statistics statistics) {
      Map<String, String> parameters = state.parameters(slot.partition());
      statistics.store(parameters);
      // It moves also for two loads within one second, since others watch it for changes.
      long loaded = Instant.parse(entry.time()).getEpochSecond();
      long before =
          Objects.requireNonNullElse(
              Longs.tryParse(parameters.getOrDefault(hive_metastoreConstants.DDL_TIME, "")), 0L);
      parameters.put(hive_metastoreConstants.DDL_TIME, Long.toString(Math.max(loaded, before + 1)));
      set(slot, parameters, slot.replacesFormat());
    }

    private void set(PartitionSlot slot, Map<String, String> parameters, boolean replacesFormat) {
      if (slot.partition().isEmpty()) {
        table.setParameters(parameters);
        return;
      }
      Partition fresh = Tables.newPartition(table, PartitionNames.values(slot.partition()));
      Partition old = state.partitions().get(slot.partition());
      Partition partition = old == null ? fresh : old.deepCopy();
      if (old == null || replacesFormat) {
        fresh
            .getSd()
            .setLocation(old == null ? location(slot).toString() : old.getSd().getLocation());
        partition.setSd(fresh.getSd());
      }
      partition.setParameters(parameters);
      if (!partition.equals(old)) {
        (old == null ? added : altered).add(partition);
      }
    }

    void send() throws IOException {
      if (!isEmpty() && site.journal().isNewest(entry)) {
        wrote = true;
        sendRegardless();
      }
    }

    void sendRegardless() {
      if (!table.equals(state.table())) {
        catalog.alterTable(table);
      }
      if (!added.isEmpty()) {
        catalog.addPartitions(Tables.name(table), added);
      }
      if (!altered.isEmpty()) {
        catalog.alterPartitions(Tables.name(table), altered);
      }
    }

    private boolean isEmpty() {
      return added.isEmpty() && altered.isEmpty() && table.equals(state.table());
    }
  }
}
