package dev.forager.session.retry;

import dev.forager.plan.Column;
import dev.forager.plan.TableReference;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.session.state.SessionTables;
import dev.forager.storage.PartitionNames;
import dev.forager.table.WarehouseTable;
import java.util.List;
import java.util.Optional;

/** What is left to do of a statement at which a try was stopped, before or after its effect. */
record Repetition(SessionTables tables) {
  Optional<Ddl> of(Ddl ddl) {
    if (ddl instanceof Ddl.DropDatabase drop) {
      return Optional.of(new Ddl.DropDatabase(drop.name(), true, drop.cascade()));
    } else if (ddl instanceof Ddl.DropTable drop) {
      return Optional.of(new Ddl.DropTable(drop.table(), true, drop.disposal()));
    } else if (ddl instanceof Ddl.AddPartitions add) {
      return Optional.of(new Ddl.AddPartitions(add.table(), true, add.partitions()));
    } else if (ddl instanceof Ddl.DropPartitions drop) {
      return Optional.of(new Ddl.DropPartitions(drop.table(), true, drop.specs(), drop.disposal()));
    } else if (ddl instanceof Ddl.DropView drop) {
      return Optional.of(new Ddl.DropView(drop.view(), true));
    } else if (ddl instanceof Ddl.UnsetTableProperties unset) {
      return Optional.of(new Ddl.UnsetTableProperties(unset.table(), unset.keys(), true));
    } else if (ddl instanceof Ddl.UnsetViewProperties unset) {
      return Optional.of(new Ddl.UnsetViewProperties(unset.view(), unset.keys(), true));
    }
    return isDone(ddl) ? Optional.empty() : Optional.of(ddl);
  }

  private boolean isDone(Ddl ddl) {
    if (ddl instanceof Ddl.AddColumns add && add.partition().isEmpty()) {
      List<Column> present = columns(add.table());
      return add.columns().stream().allMatch(f -> present.contains(new Column(f.name(), f.type())));
    } else if (ddl instanceof Ddl.ChangeColumn change && change.partition().isEmpty()) {
      List<String> names = columns(change.table()).stream().map(Column::name).toList();
      return !names.contains(change.oldName()) && names.contains(change.column().name());
    } else if (ddl instanceof Ddl.RenameTable rename) {
      return !exists(rename.table()) && exists(rename.newName());
    } else if (ddl instanceof Ddl.RenameView rename) {
      return !exists(rename.view()) && exists(rename.newName());
    } else if (ddl instanceof Ddl.RenamePartition rename) {
      return !exists(rename.table(), rename.partition())
          && exists(rename.table(), rename.newValues());
    }
    return false;
  }

  private List<Column> columns(TableReference table) {
    return tables.settled(table).source(List.of()).columns();
  }

  private boolean exists(TableReference table) {
    return tables.find(tables.resolve(table)).isPresent();
  }

  private boolean exists(TableReference reference, PartitionSpec partition) {
    WarehouseTable table = tables.settled(reference);
    Target target = table.target(partition, Target.Mode.APPEND);
    return table
        .partitionNames(target.staticValues())
        .contains(PartitionNames.name(target.partitionKeys(), target.staticValues()));
  }
}
