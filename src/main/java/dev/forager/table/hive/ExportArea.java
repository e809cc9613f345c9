package dev.forager.table.hive;

import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Store;
import dev.forager.table.Staging;
import dev.forager.table.hive.journal.Lease;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.replay.Recovery;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/**
 * The hidden folder that holds an export's journal and staging. Unlike a table's, it is there only
 * while it is needed, since all kinds of tools read an exported directory.
 */
final class ExportArea {
  /** A rival that has just finished may remove the folders between two calls. */
  private static final int TRIES = 3;

  private final TableSite site;
  private final TableFolder folder;
  private final Disk disk;

  ExportArea(TableSite site) {
    this.site = site;
    folder = site.folder();
    disk = site.disk();
  }

  Staging stage(String loadId) throws IOException {
    Store.of(folder.path());
    for (int tries = 1; ; tries++) {
      try {
        return new LeasedStaging(open(loadId), site.stagings(), () -> {});
      } catch (IOException e) {
        if (tries == TRIES) {
          throw e;
        }
      }
    }
  }

  private Path open(String loadId) throws IOException {
    FolderPermissions access = FolderPermissions.ofFolder(disk, folder.path());
    folder.makeOwn(disk, access);
    new Recovery(site).settle();
    site.stagings().sweep(line -> {});
    return site.stagings()
        .open(new Lease(loadId, site.host().self(), null, 0, access, Map.of(), List.of()));
  }

  boolean hasCommits() throws IOException {
    return site.journal().head().number() > 0;
  }

  /** Removes it, unless a load is staged there, or is committed and not yet carried out. */
  void removeIfIdle() throws IOException {
    // Half a journal could be taken for an unfinished one, so it goes by one rename or not at all.
    boolean atomic = Store.of(folder.path()).renamesAtomically();
    if ((atomic || !hasCommits())
        && site.journal().pending().isEmpty()
        && disk.deleteIfEmpty(folder.staging())) {
      String discarded = folder.own().getName() + "-";
      if (atomic) {
        disk.move(folder.own(), new Path(folder.path(), discarded + UUID.randomUUID()));
      } else {
        disk.delete(folder.own());
      }
      for (String name : disk.names(folder.path())) {
        if (name.startsWith(discarded)) {
          disk.delete(Storage.child(folder.path(), name));
        }
      }
    }
  }
}
