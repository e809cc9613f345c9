package dev.forager.session.driver;

import dev.forager.catalog.NameTakenException;
import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.JobStatement;
import dev.forager.sql.analyzer.Destination;
import dev.forager.sql.analyzer.Inserts;
import dev.forager.storage.PartitionNames;
import dev.forager.table.WarehouseTable;
import dev.forager.table.hive.ExportFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rows that fit their target.
 *
 * @param createsTable whether the table is only planned, as for {@code CREATE TABLE AS}
 * @param ifNotExists whether a table or partition that exists already makes this do nothing
 * @param ordered whether each task's rows come in order, and before those of the next task
 */
public record PlannedInsert(
    String loadId,
    WarehouseTable table,
    Target target,
    Relation rows,
    boolean createsTable,
    boolean ifNotExists,
    boolean ordered) {

  /**
   * One for each target of the statement.
   *
   * @param mode stands in for the statement's own, if it is given
   */
  static List<PlannedInsert> of(
      JobStatement.Selection step,
      BoundQuery query,
      String loadId,
      SessionTables tables,
      Target.@Nullable Mode mode) {
    Ddl.CreateTableAs create = step.create();
    if (create != null) {
      return List.of(created(create, query, loadId, tables));
    }
    List<PlannedInsert> inserts = new ArrayList<>();
    for (Destination destination : step.query().destinations()) {
      int number = inserts.size();
      String id = loadId(loadId, number);
      try {
        WarehouseTable table = tables.settled(destination.table());
        Ddl.CreateTableAs format = destination.directoryFormat();
        Target target =
            format != null && table instanceof ExportFolder folder
                ? exported(folder, format, query.outputs().get(number), tables, inserts)
                : table.target(destination.partition(), mode == null ? destination.mode() : mode);
        if (destination.ifNotExists() && !target.dynamicKeys().isEmpty()) {
          throw new UsageException("IF NOT EXISTS needs a value for every partition key.");
        }
        Relation rows =
            Inserts.conform(
                query.outputs().get(number),
                query.sources(),
                target,
                destination.columns(),
                query.functions());
        inserts.forEach(earlier -> checkApart(earlier.target, target));
        inserts.add(
            new PlannedInsert(id, table, target, rows, false, destination.ifNotExists(), false));
      } catch (UsageException e) {
        throw e.at(destination.table().position());
      }
    }
    return List.copyOf(inserts);
  }

  /** Two parts of a multi-insert may write one table, so each has an id of its own. */
  public static String loadId(String ofStatement, int number) {
    return number == 0 ? ofStatement : ofStatement + "-" + number;
  }

  private static PlannedInsert created(
      Ddl.CreateTableAs create, BoundQuery query, String id, SessionTables tables) {
    Relation rows = query.outputs().get(0);
    List<Column> columns = Inserts.tableColumns(rows);
    WarehouseTable table = tables.planned(create, columns);
    Target target = table.target(new PartitionSpec(List.of()), Target.Mode.APPEND);
    Relation placed =
        Inserts.conform(
            rows,
            query.sources(),
            target,
            columns.stream().map(Column::name).toList(),
            query.functions());
    return new PlannedInsert(
        id, table, target, placed, true, create.definition().ifNotExists(), false);
  }

  private static Target exported(
      ExportFolder folder,
      Ddl.CreateTableAs format,
      Relation rows,
      SessionTables tables,
      List<PlannedInsert> earlier) {
    Target model =
        tables
            .planned(format, Inserts.directoryColumns(rows, format))
            .target(new PartitionSpec(List.of()), Target.Mode.OVERWRITE);
    Target target = folder.target(model.descriptor());
    if (earlier.stream().anyMatch(other -> other.export().filter(folder::overlaps).isPresent())) {
      throw new UsageException(
          "Cannot overwrite %s: another part of this statement writes that folder, or one in or around it. Give each a folder of its own, or join them with UNION ALL."
              .formatted(target.name()));
    }
    return target;
  }

  /** Its folder, if it is an {@code INSERT OVERWRITE DIRECTORY}. */
  Optional<ExportFolder> export() {
    return table instanceof ExportFolder folder ? Optional.of(folder) : Optional.empty();
  }

  /** Committed one after the other, an overwrite would erase the rows of its sibling. */
  private static void checkApart(Target one, Target other) {
    int shared = Math.min(one.staticValues().size(), other.staticValues().size());
    if (one.name().equals(other.name())
        && (one.mode() == Target.Mode.OVERWRITE || other.mode() == Target.Mode.OVERWRITE)
        && one.staticValues().subList(0, shared).equals(other.staticValues().subList(0, shared))) {
      throw new UsageException(
          "Two parts of this statement may write the same partition of %s, and one overwrites it. Join them with UNION ALL."
              .formatted(one.name()));
    }
  }

  /** Whether {@code IF NOT EXISTS} makes this needless. A taken name without it is an error. */
  boolean isNeedless(SessionTables tables) {
    if (createsTable) {
      boolean taken =
          tables
              .find(target.name())
              .filter(other -> other.isTemporary() || !target.temporary())
              .isPresent();
      if (taken && !ifNotExists) {
        throw new NameTakenException("create table " + target.name());
      }
      return taken;
    }
    String partition = PartitionNames.name(target.partitionKeys(), target.staticValues());
    return ifNotExists && !table.source(List.of(partition)).parts().isEmpty();
  }
}
