package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Disposal;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.LoadDataRunner;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/** Changes a table's files through its journal. */
record CommittedFiles(Catalog catalog, Commits commits, Folders folders, String loadId)
    implements TableFiles {
  @Override
  public void settle(Table table) {
    // A move begins on a table that is settled.
    if (!FolderMove.isPending(table) || !mover().finishIfMoved(table)) {
      commits.settle(table);
    }
  }

  @Override
  public void checkMovable(Table table, Path from, Path to) {
    mover().check(table, from, to);
    try {
      commits.checkDroppable(table, List.of());
    } catch (ForagerException e) {
      throw new ForagerException(
          "Cannot move %s, for the same reason that would keep its table from being dropped.\n%s"
              .formatted(from, e.getMessage()),
          e);
    }
  }

  @Override
  public Table move(Table table, Path from, Path to) {
    return mover().run(table, from, to);
  }

  private FolderMove mover() {
    return new FolderMove(catalog, folders.configuration());
  }

  @Override
  public void checkDroppable(Table table, List<Table> companions) {
    commits.checkDroppable(table, companions);
  }

  @Override
  public void truncate(Table table) {
    commits.truncate(table, loadId);
  }

  @Override
  public void truncate(Table table, List<List<String>> partitions) {
    commits.truncate(table, partitions, loadId);
  }

  @Override
  public void dropPartitions(Table table, List<List<String>> partitions, Disposal disposal) {
    commits.dropPartitions(table, partitions, disposal, loadId);
  }

  @Override
  public List<String> load(Target target, Ddl.LoadData statement) {
    LoadDataRunner.Transfer transfer =
        statement.local() ? LoadDataRunner.Transfer.COPY : LoadDataRunner.Transfer.MOVE;
    return commits
        .loadData(new LoadDataRunner(loadId, target, statement.path(), transfer))
        .unfinished()
        .stream()
        .map(file -> "Left " + Printable.of(file) + " for a later load: it is still being written.")
        .toList();
  }

  @Override
  public void removeIfEmpty(String folder) {
    folders.removeIfEmpty(folder);
  }
}
