package dev.forager.table.hive.journal;

import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Host;
import dev.forager.table.LoadIds;
import dev.forager.table.hive.journal.JournalEntry.Receipt;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A table's numbered entries, with their done marks, receipts and checkpoints.
 *
 * <p>An entry is appended only after the one before it is done, so only the newest can be pending.
 * Old entries are pruned, and a committer that slept long enough can then write one of their
 * numbers anew. The newest is never pruned, so such an entry is never the newest. Hence the rule
 * that all readers follow: an entry counts only if it is seen to be the newest after it was read or
 * written.
 */
public final class Journal {
  /** A day longer than a run's log, so that no run is retried without its loads' receipts. */
  static final Duration RECEIPT_LIFE = LoadIds.RETENTION.plusDays(1);

  /** Only the newest is needed. The others are for a person who looks into what happened. */
  private static final int KEPT_ENTRIES = 4;

  /** Receipts are many and expire slowly, so not every commit looks through them. */
  private static final int RECEIPT_PRUNING_INTERVAL = 16;

  private static final String DRAFT = ".draft";

  private static final Pattern NUMBERED = Pattern.compile("\\d{18}[.-].*");

  /** The newest entry's number; 0, and done, if there is none. */
  public record Newest(long number, boolean done) {}

  private final TableFolder table;
  private final Host host;
  private final Disk disk;

  Journal(TableFolder table, Host host) {
    this.table = table;
    this.host = host;
    disk = host.disk();
  }

  public Newest head() throws IOException {
    List<String> names = disk.names(table.journal());
    long newest =
        names.stream()
            .filter(name -> name.endsWith(".json"))
            .mapToLong(Journal::number)
            .max()
            .orElse(0);
    return new Newest(newest, newest == 0 || names.contains(doneMark(newest).getName()));
  }

  /** The newest entry, if there is any. */
  public Optional<JournalEntry> newest() throws IOException {
    for (long number = head().number(); number > 0; ) {
      Optional<JournalEntry> entry =
          VersionedJson.read(disk, entryFile(number), JournalEntry.class);
      long now = head().number();
      if (now == number) {
        return Optional.of(
            entry.orElseThrow(() -> new IOException(entryFile(now) + " cannot be read")));
      }
      number = now;
    }
    return Optional.empty();
  }

  /** The entry that is committed and not yet carried out in full. */
  public Optional<JournalEntry> pending() throws IOException {
    Optional<JournalEntry> newest = head().done() ? Optional.empty() : newest();
    return newest.isPresent() && isPending(newest.get()) ? newest : Optional.empty();
  }

  public boolean isPending(JournalEntry entry) throws IOException {
    return head().equals(new Newest(entry.number(), false));
  }

  public boolean isNewest(JournalEntry entry) throws IOException {
    return head().number() == entry.number();
  }

  /** Unlike the two above, this tells the entry from another that has its number. */
  public boolean endsWith(JournalEntry entry) throws IOException {
    return newest().filter(newest -> newest.attempt().equals(entry.attempt())).isPresent();
  }

  /** The commit point. False if another entry took the number. */
  public boolean append(JournalEntry entry, Path draft) throws IOException {
    return disk.publish(draft, entryFile(entry.number()));
  }

  /** Readable by all who can read the table, even if the load's own files are not. */
  void write(Path draft, Record content) throws IOException {
    write(draft, VersionedJson.bytes(content, table.format()));
  }

  private void write(Path draft, byte[] content) throws IOException {
    FileStatus folder =
        disk.status(table.journal())
            .orElseThrow(() -> new IOException(table.journal() + " is gone"));
    FolderPermissions.of(folder).write(disk, draft, content);
  }

  /** Makes a file appear whole, unless it exists. */
  public void put(Path file, byte[] content) throws IOException {
    Path draft = newDraft(1);
    write(draft, content);
    disk.publish(draft, file);
  }

  /**
   * From here on the entry cannot be abandoned. This writes its draft and then looks for the mark,
   * while {@link #markAbandoned} writes the mark and then deletes the drafts, so only one succeeds.
   */
  public void writeReceipt(JournalEntry entry) throws IOException {
    Path draft = newDraft(entry.number());
    write(draft, entry.receipt());
    checkNotAbandoned(entry);
    disk.publish(draft, receiptFile(entry.loadId()));
  }

  /** Whether the entry has a receipt does not change after this. */
  public void markAbandoned(JournalEntry entry) throws IOException {
    disk.write(abandonedMark(entry.number()), new byte[0], FolderPermissions.OWNER_FILE);
    disk.sync(List.of(table.journal()));
    for (String name : disk.names(table.journal())) {
      if (number(name) == entry.number() && name.endsWith(DRAFT)) {
        disk.delete(new Path(table.journal(), name));
      }
    }
  }

  public boolean isAbandoned(JournalEntry entry) throws IOException {
    return disk.status(abandonedMark(entry.number())).isPresent();
  }

  public void checkNotAbandoned(JournalEntry entry) throws IOException {
    if (isAbandoned(entry)) {
      throw new IOException(
          "`forager recover --abandon` has begun to undo it, and must be run to its end");
    }
  }

  /** False for an entry that was void or abandoned, and for one that is not yet carried out. */
  public boolean tookEffect(JournalEntry entry) throws IOException {
    return receipt(entry.loadId()).filter(found -> found.number() == entry.number()).isPresent();
  }

  public void markDone(JournalEntry entry) throws IOException {
    disk.write(doneMark(entry.number()), new byte[0], FolderPermissions.OWNER_FILE);
    disk.sync(List.of(table.journal()));
  }

  public Optional<Receipt> receipt(String loadId) throws IOException {
    return VersionedJson.read(disk, receiptFile(loadId), Receipt.class);
  }

  public List<Receipt> receiptsAfter(long number) throws IOException {
    List<Receipt> later = new ArrayList<>();
    for (String name : disk.names(table.receipts())) {
      VersionedJson.read(disk, new Path(table.receipts(), name), Receipt.class)
          .filter(receipt -> receipt.number() > number)
          .ifPresent(later::add);
    }
    return later;
  }

  /**
   * The checkpoints' files as of an entry that is done. One that took no effect leaves those of the
   * entry before it, which is still there because only an entry that took effect prunes.
   */
  public Map<String, String> checkpoints(JournalEntry entry) throws IOException {
    Map<String, String> files = new TreeMap<>(entry.checkpoints());
    if (tookEffect(entry)) {
      return files;
    }
    Optional<JournalEntry> before =
        VersionedJson.read(disk, entryFile(entry.number() - 1), JournalEntry.class);
    files.values().removeIf(name -> number(name) == entry.number());
    return before.isPresent() ? checkpoints(before.get()) : files;
  }

  /** A checkpoint's file is named by the entry that sets it and by its text. */
  public static String checkpointName(long number, String text) {
    return prefix(number) + "-" + Storage.digest(text);
  }

  public static boolean checkpointHolds(String name, String text) {
    return name.equals(checkpointName(number(name), text));
  }

  /** Empty if a later entry has pruned it. */
  public Optional<String> checkpointText(String name) throws IOException {
    return disk.read(new Path(table.checkpoints(), name))
        .map(bytes -> new String(bytes, StandardCharsets.UTF_8));
  }

  /** Removes what neither this entry, which took effect, nor any later one can need. */
  public void prune(JournalEntry entry) throws IOException {
    for (String name : disk.names(table.journal())) {
      long number = number(name);
      if (number > 0 && number <= entry.number() - (name.endsWith(DRAFT) ? 0 : KEPT_ENTRIES)) {
        disk.delete(new Path(table.journal(), name));
      }
    }
    for (String name : disk.names(table.checkpoints())) {
      if (number(name) > 0
          && number(name) <= entry.number()
          && !entry.checkpoints().containsValue(name)) {
        disk.delete(new Path(table.checkpoints(), name));
      }
    }
    if (entry.number() % RECEIPT_PRUNING_INTERVAL == 0) {
      for (FileStatus receipt : disk.list(table.receipts())) {
        if (host.isOlder(receipt.getModificationTime(), RECEIPT_LIFE)
            && !receipt.getPath().getName().equals(receiptFile(entry.loadId()).getName())) {
          disk.delete(receipt.getPath());
        }
      }
    }
  }

  private Path doneMark(long number) {
    return new Path(table.journal(), prefix(number) + ".done");
  }

  private Path abandonedMark(long number) {
    return new Path(table.journal(), prefix(number) + ".abandoned");
  }

  private Path newDraft(long number) {
    return new Path(table.journal(), prefix(number) + "-" + UUID.randomUUID() + DRAFT);
  }

  public Path entryFile(long number) {
    return new Path(table.journal(), prefix(number) + ".json");
  }

  private Path receiptFile(String loadId) {
    return new Path(table.receipts(), Storage.digest(loadId) + ".json");
  }

  private static String prefix(long number) {
    return String.format(Locale.ROOT, "%018d", number);
  }

  /** 0 for a name that is not ours. */
  private static long number(String name) {
    return NUMBERED.matcher(name).matches() ? Long.parseLong(name.substring(0, 18)) : 0;
  }
}
