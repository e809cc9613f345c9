package dev.forager.catalog;

import com.google.common.base.CharMatcher;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.storage.PartitionNames;
import java.lang.Character.UnicodeBlock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Finds out whether a metastore would take some partitions, without adding them to their table. */
record PartitionProbe(ThriftHiveMetastore.Iface thrift, Table table) {
  private static final String VIEW_PREFIX = "forager_probe_";

  /** A view that is older than this was left by a process that was killed. */
  private static final Duration VIEW_LIFE = Duration.ofHours(1);

  /** The server may have a {@code partition.name.whitelist.pattern}. */
  void checkPattern(List<String> names) throws TException {
    List<String> values =
        names.stream().flatMap(name -> PartitionNames.values(name).stream()).distinct().toList();
    if (isAllowed(values)) {
      return;
    }
    for (String name : names) {
      if (!isAllowed(PartitionNames.values(name))) {
        throw refusal(
            name,
            "its value does not match the metastore's hive.metastore.partition.name.whitelist.pattern. Filter such rows out, or change the value in the SELECT.");
      }
    }
  }

  private boolean isAllowed(List<String> values) throws TException {
    return thrift.partition_name_has_valid_characters(new ArrayList<>(values), false);
  }

  /**
   * Hive's schema for MySQL holds only Latin-1. Other text is refused or becomes question marks,
   * and no call tells of that. So it is tried on a view, whose partitions have no folders.
   */
  void checkCharacters(List<String> names) throws TException {
    if (names.stream().allMatch(CharMatcher.ascii()::matchesAllOf)) {
      return;
    }
    Set<UnicodeBlock> tried = new HashSet<>(Set.of(UnicodeBlock.BASIC_LATIN));
    storedNames().forEach(name -> tried.addAll(blocks(name)));
    List<String> samples = new ArrayList<>();
    for (String name : names) {
      if (tried.addAll(blocks(name))) {
        samples.add(name);
      }
    }
    Table view = samples.isEmpty() ? null : createView();
    if (view == null) {
      return;
    }
    try {
      // A server that takes no plain value either has some other objection to the view.
      if (add(view, plain(0), Map.of()).isEmpty()) {
        return;
      }
      for (int i = 0; i < samples.size(); i++) {
        String name = samples.get(i);
        // A partition whose name was garbled can never be dropped, so a property is tried first.
        boolean garbles =
            add(view, plain(i + 1), Map.of("sample", name))
                .filter(stored -> !name.equals(stored.getParameters().get("sample")))
                .isPresent();
        if (garbles || add(view, PartitionNames.values(name), Map.of()).isEmpty()) {
          throw refusal(
              name,
              "the metastore's database cannot hold those characters. Filter such rows out, encode the value with hex() or base64(), or have the metastore's partition columns converted to UTF-8.");
        }
      }
    } finally {
      drop(view.getTableName());
    }
  }

  private static List<UnicodeBlock> blocks(String name) {
    return name.codePoints().mapToObj(UnicodeBlock::of).toList();
  }

  /** Some that the table has already, whose scripts need no trying. */
  private List<String> storedNames() throws TException {
    // The load may be about to create the table.
    return thrift.get_tables(table.getDbName(), table.getTableName()).contains(table.getTableName())
        ? thrift.get_partition_names(table.getDbName(), table.getTableName(), (short) 100)
        : List.of();
  }

  /** Null for a user who may not make one. */
  private @Nullable Table createView() throws TException {
    long now = Instant.now().getEpochSecond();
    for (String old : thrift.get_tables(table.getDbName(), VIEW_PREFIX + "*")) {
      Matcher made = Pattern.compile(VIEW_PREFIX + "(\\d{10})_\\p{XDigit}{8}").matcher(old);
      if (made.matches() && now - Long.parseLong(made.group(1)) > VIEW_LIFE.toSeconds()) {
        drop(old);
      }
    }
    Table view = new Table();
    view.setDbName(table.getDbName());
    view.setTableName(VIEW_PREFIX + now + "_" + UUID.randomUUID().toString().substring(0, 8));
    view.setOwner(table.getOwner());
    view.setTableType(TableType.VIRTUAL_VIEW.name());
    view.setViewOriginalText("SELECT 1");
    view.setViewExpandedText("SELECT 1");
    view.setPartitionKeys(table.getPartitionKeys());
    view.setParameters(new HashMap<>());
    view.setSd(table.getSd().deepCopy());
    view.getSd().unsetLocation();
    try {
      thrift.create_table(view);
      return view;
    } catch (MetaException | InvalidObjectException e) {
      return null;
    }
  }

  private List<String> plain(int number) {
    return Collections.nCopies(table.getPartitionKeysSize(), Integer.toString(number));
  }

  /** The partition as it reads back, unless it was refused. */
  private Optional<Partition> add(Table view, List<String> values, Map<String, String> properties)
      throws TException {
    Partition partition =
        new Partition(
            new ArrayList<>(values),
            view.getDbName(),
            view.getTableName(),
            0,
            0,
            view.getSd(),
            new HashMap<>(properties));
    String name = PartitionNames.name(Tables.partitionKeys(view), values);
    try {
      thrift.add_partition(partition);
      return new PartitionLookup(thrift, Tables.name(view))
          .named(List.of(name)).stream()
              .filter(stored -> stored.getValues().equals(values))
              .findFirst();
    } catch (MetaException | InvalidObjectException | AlreadyExistsException e) {
      return Optional.empty();
    }
  }

  private void drop(String view) throws TException {
    try {
      thrift.drop_table(table.getDbName(), view, false);
    } catch (MetaException | NoSuchObjectException e) {
      // It is another user's, or a rival has dropped it.
    }
  }

  private ForagerException refusal(String name, String reason) {
    return new ForagerException(
        "Cannot add the partition %s to %s: %s Nothing was written."
            .formatted(Printable.of(name), Tables.name(table), reason));
  }
}
