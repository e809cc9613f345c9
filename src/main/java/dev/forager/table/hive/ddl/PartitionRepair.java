package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.storage.PartitionNames;
import dev.forager.table.hive.partition.PartitionValues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** {@code MSCK}: compares a table's folders with its registered partitions. */
final class PartitionRepair {
  private static final String VALIDATION = "hive.msck.path.validation";

  private enum Validation {
    THROW,
    SKIP,
    IGNORE
  }

  private final Catalog catalog;
  private final Folders folders;
  private final Table table;
  private final TableName name;
  private final List<Column> keys;
  private final boolean strict;

  private final Map<String, Partition> registered = new TreeMap<>();
  private final Set<String> registeredFolders = new HashSet<>();
  private final Set<String> foldersAroundThose = new HashSet<>();
  private final Map<String, Partition> found = new TreeMap<>();
  private final List<String> notes = new ArrayList<>();

  PartitionRepair(Catalog catalog, Folders folders, Table table, Settings settings) {
    this.catalog = catalog;
    this.folders = folders;
    this.table = table;
    name = Tables.name(table);
    keys = Tables.partitionKeys(table);
    strict = settings.choice(VALIDATION, Validation.THROW) == Validation.THROW;
  }

  /** Returns notes for the user. A check without REPAIR prints its findings instead. */
  List<String> run(Ddl.Repair statement, Consumer<String> out) {
    if (keys.isEmpty()) {
      return List.of();
    }
    readRegistered();
    boolean check = !statement.add() && !statement.drop();
    if (statement.add() || check) {
      search(table.getSd().getLocation(), List.of());
    }
    List<String> gone = statement.drop() || check ? registeredWithoutFolder() : List.of();
    if (check) {
      print(out, "Partitions not in metastore:", List.copyOf(found.keySet()));
      print(out, "Partitions missing from filesystem:", gone);
    } else {
      catalog.addPartitions(name, List.copyOf(found.values()));
      gone.forEach(each -> catalog.dropPartition(name, PartitionNames.values(each)));
      notes.add(
          "Partitions of %s: %d added, %d dropped.".formatted(name, found.size(), gone.size()));
    }
    return List.copyOf(notes);
  }

  private void readRegistered() {
    for (Partition partition : catalog.partitions(name, catalog.partitionNames(name))) {
      registered.put(PartitionNames.name(keys, partition.getValues()), partition);
      Path folder = new Path(partition.getSd().getLocation());
      registeredFolders.add(folder.toString());
      for (Path above = folder.getParent(); above != null; above = above.getParent()) {
        foldersAroundThose.add(above.toString());
      }
    }
  }

  private List<String> registeredWithoutFolder() {
    return registered.entrySet().stream()
        .filter(entry -> !folders.exists(entry.getValue().getSd().getLocation()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private void search(String folder, List<String> values) {
    Column key = keys.get(values.size());
    boolean last = values.size() == keys.size() - 1;
    for (FileStatus entry : folders.visibleIn(folder)) {
      String path = entry.getPath().toString();
      Optional<String> value =
          entry.isDirectory() ? valueIn(entry.getPath(), key) : Optional.empty();
      if (registeredFolders.contains(path)
          || (foldersAroundThose.contains(path) && (last || value.isEmpty()))) {
        continue;
      }
      if (value.isEmpty()) {
        passOver(path, "it is not a folder named " + key.name() + "=<" + key.type() + ">");
        continue;
      }
      List<String> longer = new ArrayList<>(values);
      longer.add(value.get());
      if (last) {
        take(path, longer);
      } else {
        search(path, longer);
      }
    }
  }

  private static Optional<String> valueIn(Path folder, Column key) {
    String prefix = PartitionNames.name(List.of(key), List.of("x")).replaceFirst("x$", "");
    return folder.getName().regionMatches(true, 0, prefix, 0, prefix.length())
        ? PartitionValues.normalize(PartitionNames.values(folder.getName()).get(0), key.type())
        : Optional.empty();
  }

  private void take(String path, List<String> values) {
    String partitionName = PartitionNames.name(keys, values);
    Partition rival = registered.getOrDefault(partitionName, found.get(partitionName));
    if (rival != null) {
      passOver(path, "the partition " + partitionName + " lies at " + rival.getSd().getLocation());
      return;
    }
    Partition partition = Tables.newPartition(table, values);
    partition.getSd().setLocation(path);
    found.put(partitionName, partition);
  }

  private void passOver(String path, String cause) {
    String text = Printable.of("%s as a partition of %s: %s.".formatted(path, name, cause));
    if (strict) {
      throw new ForagerException(
          "Cannot add %s\nMove it away, or SET %s=skip to add the others."
              .formatted(text, VALIDATION));
    }
    notes.add("Did not add " + text);
  }

  private void print(Consumer<String> out, String heading, List<String> partitions) {
    if (!partitions.isEmpty()) {
      out.accept(
          partitions.stream()
              .map(each -> "\t" + name.table() + ":" + Printable.of(each))
              .collect(Collectors.joining("", heading, "")));
    }
  }
}
