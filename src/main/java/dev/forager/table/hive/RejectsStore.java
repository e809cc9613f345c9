package dev.forager.table.hive;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Disposal;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.LoadIds;
import dev.forager.table.hive.commit.Change;
import dev.forager.table.hive.commit.Change.Incoming;
import dev.forager.table.hive.commit.Change.Origin;
import dev.forager.table.hive.commit.Refusals;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/** Publishes and withdraws the rejected lines of loads. */
public final class RejectsStore {
  private final Commits commits;
  private final Catalog catalog;
  private final Disk disk;

  RejectsStore(Commits commits, Catalog catalog, Disk disk) {
    this.commits = commits;
    this.catalog = catalog;
    this.disk = disk;
  }

  /**
   * Publishes a load's rejects, if it has any, in the place of an earlier try's. Its own commit may
   * come after this, or never.
   *
   * @param sourceFiles the files that the lines came from, which decide whether the group may read
   */
  public void commit(RejectsTable rejects, List<StagedFile> files, Collection<String> sourceFiles) {
    if (files.isEmpty()) {
      return;
    }
    Target target = rejects.target();
    StorageFailures.doing(
        "keep the rejected lines in " + target.name(),
        () -> {
          List<Path> sources = sourceFiles.stream().map(Path::new).toList();
          int widest =
              RejectsTable.prepareFolder(
                  commits.operations(target).site().folder().path(), sources, disk);
          Table table = rejects.create(catalog, disk);
          List<Incoming> incoming =
              files.stream().map(file -> Incoming.of(file, Origin.COPIED)).toList();
          commits
              .operations(target)
              .stageAndCommit(
                  Change.into(target, LoadIds.next(), incoming),
                  Refusals.unchangedShape(table, target),
                  widest);
        });
  }

  /** Removes the rejects that an earlier try of the load published, if there are any. */
  public void withdraw(RejectsTable rejects) {
    Table table = rejects.table();
    List<List<String>> partition = List.of(List.of(rejects.loadId()));
    if (rejects.wasStored()
        && !catalog.partitions(Tables.name(table), Commits.names(table, partition)).isEmpty()) {
      commits.dropPartitions(table, partition, Disposal.TRASH, LoadIds.next());
    }
  }
}
