package dev.forager.table.hive.journal;

import dev.forager.storage.disk.FolderPermissions;
import dev.forager.table.Committed;
import dev.forager.table.Replaced;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * One change to a table, as the journal stores it. The names here are the stored format. Paths are
 * as {@link TableFolder#store} writes them.
 *
 * @param attempt unique to this try at committing
 * @param table null for a temporary table, which its session registers
 * @param checkpoints the file of each of the table's checkpoints after this change, by key
 * @param purge whether the old files skip the trash
 */
public record JournalEntry(
    long number,
    String attempt,
    String loadId,
    String time,
    String staging,
    @Nullable Registration table,
    FolderPermissions access,
    List<PartitionSlot> slots,
    Map<String, String> checkpoints,
    String record,
    Replaced replaced,
    boolean purge) {

  /**
   * The table in the metastore.
   *
   * @param created its creation time, unless this change creates it
   * @param definition if this change creates it, the table in Thrift's JSON
   */
  public record Registration(
      String database, String name, int created, @Nullable String definition) {}

  /**
   * What happens in one partition, or in a table that has none.
   *
   * @param partition the escaped name; empty for a table without partitions
   * @param newFolders how many of the last folders in {@code folder} were missing
   * @param work a folder of this attempt's own, a rename away from {@code folder}
   * @param replacesFormat whether the partition takes on the table's format and columns
   * @param removals the old files, by their paths within {@code folder}
   * @param after what the folder holds when all is done
   */
  public record PartitionSlot(
      String partition,
      String folder,
      int newFolders,
      String work,
      boolean dropped,
      boolean replacesFormat,
      List<Arrival> arrivals,
      List<Seen> removals,
      Statistics after) {}

  /**
   * A file that enters the folder.
   *
   * @param from where it waits; null if it is {@code input} itself
   * @param replaces whether it takes the place of an old file of its name
   * @param input the user's file that {@code LOAD DATA} moves
   */
  public record Arrival(
      @Nullable String from, String name, boolean replaces, @Nullable Seen input) {}

  /** A file as it was, to tell it from a later one of the same name. */
  public record Seen(String path, long bytes, long modified) {
    public static Seen of(String path, FileStatus file) {
      return new Seen(path, file.getLen(), file.getModificationTime());
    }

    public boolean matches(FileStatus file) {
      return file.getLen() == bytes && file.getModificationTime() == modified;
    }
  }

  /** What outlives an entry, so that a retry of its load is recognised. */
  public record Receipt(
      long number, String loadId, List<String> partitions, String record, Replaced replaced) {
    public Committed committed() {
      return new Committed(loadId, partitions, record, replaced);
    }
  }

  Receipt receipt() {
    return new Receipt(
        number,
        loadId,
        slots.stream().map(PartitionSlot::partition).filter(name -> !name.isEmpty()).toList(),
        record,
        replaced);
  }
}
