package dev.forager.session.retry;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Host;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.storage.disk.Store;
import dev.forager.table.LoadIds;
import dev.forager.table.hive.journal.JournalFormat;
import dev.forager.table.hive.journal.VersionedJson;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Which statements of a script have run under one {@code --runId}. A load that committed just
 * before a kill has no mark here; its {@link #loadId} is what keeps its retry from adding rows.
 */
public final class RunLog {

  private static final String HEADER = "run.json";

  /** The token tells this run's loads and marks from those of a forgotten run with the same id. */
  record Header(String runId, String script, String token) {}

  private final Disk disk;
  private final Path folder;
  private final FolderPermissions access;
  private final Header header;
  private final Set<String> marks;

  private RunLog(Disk disk, Path folder, FolderPermissions access, Header header)
      throws IOException {
    this.disk = disk;
    this.folder = folder;
    this.access = access;
    this.header = header;
    marks = new HashSet<>(disk.names(folder));
  }

  /**
   * Begins a run or takes it up again, and prunes old ones. Refuses a script that has changed.
   *
   * @param identity the script's hash, then any lines that {@link #firstIdentity} is to give back
   */
  public static RunLog open(
      String folder, String runId, String identity, Configuration configuration) {
    return open(
        new Path(Storage.qualify(folder, configuration)),
        runId,
        identity,
        Host.real(configuration));
  }

  public static RunLog open(Path parent, String runId, String identity, Host host) {
    if (runId.isBlank()) {
      throw new UsageException(
          "Cannot use an empty --runId: every run would count as a retry of the first.");
    }
    Store.of(parent);
    Disk disk = host.disk();
    Path runs = runs(parent, JournalFormat.CURRENT);
    Path oldRuns = runs(parent, JournalFormat.FIRST);
    return StorageFailures.getting(
        "keep the log of run " + Printable.of(runId) + " in " + runs,
        () -> {
          FolderPermissions access = FolderPermissions.ofFolder(disk, parent);
          // An earlier Forager's log stays until it expires, or that one would run it all again.
          Path begun = new Path(oldRuns, Storage.digest(runId));
          Path folder =
              disk.status(new Path(begun, HEADER)).isPresent()
                  ? begun
                  : new Path(runs, begun.getName());
          access.makeFolder(disk, folder.getParent());
          access.makeFolder(disk, folder);
          Header header =
              header(disk, folder, access, new Header(runId, identity, LoadIds.next(host.clock())));
          if (!firstLine(header.script()).equals(firstLine(identity))) {
            throw new UsageException(
                "Cannot retry run %s: its script or its variables have changed since the first try. Undo the change, or use a new --runId."
                    .formatted(Printable.of(runId)));
          }
          prune(runs, folder, host);
          prune(oldRuns, folder, host);
          disk.deleteIfEmpty(oldRuns);
          return new RunLog(disk, folder, access, header);
        });
  }

  private static String firstLine(String text) {
    return text.lines().findFirst().orElse("");
  }

  /** The identity that the run's first try gave. */
  public String firstIdentity() {
    return header.script();
  }

  /** A folder, not yet made, for files that later tries need. It expires with the log. */
  public Path workFolder() {
    return new Path(folder, header.token());
  }

  /** Keeps what a statement has left in the session. Call it before {@link #markFinished}. */
  public void saveState(int statement, byte[] state) {
    Path file = new Path(folder, name(statement, "state"));
    StorageFailures.doing(
        writing(),
        () -> {
          disk.delete(file);
          access.write(disk, file, state);
        });
  }

  /** What was saved for a statement that has finished. */
  public Optional<byte[]> state(int statement) {
    return StorageFailures.getting(
        "read the log of run " + Printable.of(header.runId()),
        () -> disk.read(new Path(folder, name(statement, "state"))));
  }

  /** The same in every try of this run, and safe as a partition's value. */
  public String loadId(int statement) {
    return header.token() + "-" + statement;
  }

  /** Whether a try began the statement and was not seen to fail. It may have taken effect. */
  public boolean started(int statement) {
    return marks.contains(name(statement, "started"));
  }

  public boolean finished(int statement) {
    return marks.contains(name(statement, "finished"));
  }

  public void markStarted(int statement) {
    mark(name(statement, "started"));
  }

  public void markFinished(int statement) {
    mark(name(statement, "finished"));
  }

  /** Takes {@link #markStarted} back, for a statement that is known to have had no effect. */
  public void markRefused(int statement) {
    String name = name(statement, "started");
    StorageFailures.doing(writing(), () -> disk.delete(new Path(folder, name)));
    marks.remove(name);
  }

  private void mark(String name) {
    if (!marks.contains(name)) {
      StorageFailures.doing(
          writing(),
          () -> {
            access.write(disk, new Path(folder, name), new byte[0]);
            disk.sync(List.of(folder));
          });
      marks.add(name);
    }
  }

  private String name(int statement, String state) {
    return loadId(statement) + "." + state;
  }

  private String writing() {
    return "write the log of run " + Printable.of(header.runId());
  }

  private static Path runs(Path parent, JournalFormat format) {
    return new Path(parent, format.folder() + "-runs");
  }

  private static Header header(Disk disk, Path folder, FolderPermissions access, Header proposed)
      throws IOException {
    Path file = new Path(folder, HEADER);
    if (disk.status(file).isEmpty()) {
      Path draft = new Path(folder, UUID.randomUUID() + ".draft");
      access.write(disk, draft, VersionedJson.bytes(proposed));
      disk.publish(draft, file);
      disk.sync(List.of(folder.getParent(), folder.getParent().getParent()));
    }
    return VersionedJson.read(disk, file, Header.class)
        .orElseThrow(() -> new IOException(file + " is missing"));
  }

  private static void prune(Path runs, Path own, Host host) throws IOException {
    Disk disk = host.disk();
    for (FileStatus run : disk.list(runs)) {
      if (run.getPath().getName().equals(own.getName())
          || !host.isOlder(run.getModificationTime(), LoadIds.RETENTION)) {
        continue;
      }
      try {
        // An object store's folders have no time of their own.
        if (disk.list(run.getPath()).stream()
            .allMatch(file -> host.isOlder(file.getModificationTime(), LoadIds.RETENTION))) {
          disk.delete(run.getPath());
        }
      } catch (IOException e) {
        // Another user's old log is no reason to fail this run.
      }
    }
  }
}
