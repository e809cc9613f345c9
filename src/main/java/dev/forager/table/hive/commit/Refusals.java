package dev.forager.table.hive.commit;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Setting;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.storage.disk.Store;
import dev.forager.table.Checkpoint;
import dev.forager.table.hive.journal.Journal;
import dev.forager.table.hive.journal.JournalEntry.Receipt;
import dev.forager.table.hive.journal.Lease;
import dev.forager.table.hive.journal.Statistics;
import dev.forager.table.hive.journal.TableShape;
import dev.forager.table.hive.journal.TableState;
import dev.forager.table.hive.partition.BucketLayouts;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * The reasons to turn a change down. They are all looked for before the commit point, because after
 * it the change has to be carried out.
 */
public final class Refusals {
  /** What local disks and HDFS allow in one folder's name. */
  private static final int LONGEST_FOLDER_NAME = 255;

  /** Leaves room for the suffix that a clash adds. */
  private static final int LONGEST_FILE_NAME = 240;

  /** The width of the metastore's column for a partition's name. */
  private static final int LONGEST_PARTITION_NAME = 767;

  private final TableName table;

  Refusals(TableName table) {
    this.table = table;
  }

  ForagerException because(String reason) {
    return new ForagerException("Cannot change " + table + ": " + reason);
  }

  /** The table as it is now, if it is still the one that the load began with. */
  Table unchanged(Optional<Table> found, Lease lease) {
    TableShape then = lease.shape();
    if (found.isEmpty() || then == null || found.get().getCreateTime() != then.created()) {
      throw because("it was dropped while the statement ran. Nothing was written.");
    }
    Tables.checkPlain(found.get());
    if (!TableShape.of(found.get()).equals(then)) {
      throw altered();
    }
    return found.get();
  }

  /** The table's shape, if the target was planned from it. */
  public static TableShape unchangedShape(Table table, Target target) {
    if (!TableShape.suits(table, target)) {
      throw new Refusals(target.name()).altered();
    }
    return TableShape.of(table);
  }

  ForagerException altered() {
    return because(
        "its columns, format or location changed while the statement ran. Nothing was written; run it again.");
  }

  /** Takes what the metastore gave when asked for these partitions, which includes their twins. */
  void checkNames(Collection<String> partitions, Set<String> registered) {
    // Derby and MySQL pad names with spaces to compare them, and then refuse the second as a
    // double.
    Map<String, String> unpadded = new HashMap<>();
    registered.forEach(name -> unpadded.put(CharMatcher.is(' ').trimTrailingFrom(name), name));
    for (String name : partitions) {
      String twin = unpadded.put(CharMatcher.is(' ').trimTrailingFrom(name), name);
      if (twin != null && !twin.equals(name) && !registered.contains(name)) {
        throw because(
            "the partitions '%s' and '%s' differ only in spaces at the end, which a metastore cannot tell apart. Use trim() on the partition column."
                .formatted(Printable.of(twin), Printable.of(name)));
      }
      if (name.length() > LONGEST_PARTITION_NAME
          || Splitter.on('/').splitToList(name).stream()
              .anyMatch(
                  part -> part.getBytes(StandardCharsets.UTF_8).length > LONGEST_FOLDER_NAME)) {
        throw because(
            "the partition name %s... is too long (at most %d bytes for a key and its value, and %d characters in all). Check the partition columns."
                .formatted(
                    Printable.of(name.substring(0, 60)),
                    LONGEST_FOLDER_NAME,
                    LONGEST_PARTITION_NAME));
      }
    }
  }

  void checkFileName(Path file, Path folder) {
    if (Store.of(folder) == Store.HDFS && file.getName().contains(":")) {
      throw because(
          "HDFS takes no colon in a name, and %s has one. Rename it."
              .formatted(Printable.of(file.toString())));
    }
    if (file.getName().getBytes(StandardCharsets.UTF_8).length > LONGEST_FILE_NAME) {
      throw because(
          "the name of %s is over %d bytes long. Rename it."
              .formatted(Printable.of(file.toString()), LONGEST_FILE_NAME));
    }
  }

  /** New files in the table's format must not share a folder with files that it would misread. */
  void checkAppendable(String partition, Descriptor old, Descriptor current) {
    List<String> oldTypes = old.columns().stream().map(Column::type).toList();
    List<String> leading =
        current.columns().stream().limit(oldTypes.size()).map(Column::type).toList();
    if (!TableShape.format(old).equals(TableShape.format(current)) || !oldTypes.equals(leading)) {
      throw because(
          "partition %s holds files of an earlier format or column list, which cannot share a folder with new ones. Rewrite it first, with INSERT OVERWRITE from itself."
              .formatted(Printable.of(partition)));
    }
  }

  /**
   * Readers pass over a file by the bucket in its name, so all in a folder must follow one rule.
   */
  void checkSameBuckets(String partition, TableState state, Set<String> oldFiles) {
    boolean bucketed = !BucketLayouts.layout(state.table().getSd()).isEmpty();
    if (bucketed
        && (!state.hasBucketsOfTable(partition)
            || oldFiles.stream().anyMatch(name -> BucketLayouts.ofFile(name).isEmpty()))) {
      throw because(
          "%s holds files that are not in the table's present buckets, or not named by them, which cannot share a folder with new ones. Rewrite it first, with INSERT OVERWRITE from itself."
              .formatted(partition.isEmpty() ? "it" : "partition " + Printable.of(partition)));
    }
  }

  ForagerException wouldErase(String partition) {
    return because(
        "the source has no lines, so the overwrite would only erase the rows %s. They are kept. Check the source, or SET %s=true."
            .formatted(
                partition.isEmpty() ? "that it has" : "of " + Printable.of(partition),
                Setting.ALLOW_EMPTY.key()));
  }

  ForagerException immutable(String partition) {
    return because(
        "it is immutable, and %s holds data already. Nothing was written. Use INSERT OVERWRITE, or set its property 'immutable'='false'."
            .formatted(partition.isEmpty() ? "it" : "its partition " + Printable.of(partition)));
  }

  ForagerException strayRows(String partition, long rows, long loadRows, long oldRows) {
    return because(
        String.format(
            Locale.ROOT,
            "only %,d of the load's %,d rows would go to partition %s, and replace %s there. That looks like late lines, so nothing was written. Leave them out with WHERE, append with INSERT INTO, or SET %s=true to replace the partition.",
            rows,
            loadRows,
            Printable.of(partition),
            oldRows == Statistics.UNKNOWN
                ? "over a hundred times as many"
                : String.format(Locale.ROOT, "the %,d", oldRows),
            Setting.ALLOW_EMPTY.key()));
  }

  ForagerException wouldDelete(Path file, String whose) {
    return because(
        "that would delete %s, which %s. Nothing was changed. Give each a folder of its own, with neither inside the other."
            .formatted(Printable.of(file.toString()), whose));
  }

  void checkNoneBetween(List<Receipt> later, Set<String> partitions) {
    for (Receipt receipt : later) {
      if (partitions.contains("") || receipt.partitions().stream().anyMatch(partitions::contains)) {
        throw new ConflictException(
            "Cannot overwrite %s from itself: load %s changed it meanwhile, and that change would be lost. Nothing was written; run it again."
                .formatted(table, Printable.of(receipt.loadId())));
      }
    }
  }

  void checkExpected(Checkpoint checkpoint, Map<String, String> stored) {
    String file = stored.get(checkpoint.key());
    String expected = checkpoint.expected();
    if (file == null
        ? expected != null
        : expected == null || !Journal.checkpointHolds(file, expected)) {
      throw new ConflictException(
          "Cannot load %s: another incremental load, or a TRUNCATE, got there first, so lines could be loaded twice. Nothing was written; run it again."
              .formatted(table));
    }
  }
}
