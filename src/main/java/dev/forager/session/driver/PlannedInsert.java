package dev.forager.session.driver;

import dev.forager.catalog.NameTakenException;
import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.session.state.SessionTables;
import dev.forager.source.account.SourceSettings;
import dev.forager.sql.JobStatement;
import dev.forager.sql.insert.Inserts;
import dev.forager.sql.insert.SharedTarget;
import dev.forager.sql.query.Destination;
import dev.forager.storage.PartitionNames;
import dev.forager.table.WarehouseTable;
import dev.forager.table.hive.ExportFolder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rows that fit their target.
 *
 * @param createsTable whether the table is only planned, as for {@code CREATE TABLE AS}
 * @param ifNotExists whether a table or partition that exists already makes this do nothing
 */
public record PlannedInsert(
    String loadId,
    WarehouseTable table,
    Target target,
    Relation rows,
    boolean createsTable,
    boolean ifNotExists) {

  /**
   * One for each target of the statement, but one for all the branches that share a partition.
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

        inserts.add(new PlannedInsert(id, table, target, rows, false, destination.ifNotExists()));
      } catch (UsageException e) {
        throw e.at(destination.table().position());
      }
    }
    return joined(inserts, query, tables);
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
    return new PlannedInsert(id, table, target, placed, true, create.definition().ifNotExists());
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

  /**
   * Joins the branches that may write one partition. An incremental load joins all those of a
   * table, since the table has one checkpoint for them.
   */
  private static List<PlannedInsert> joined(
      List<PlannedInsert> branches, BoundQuery query, SessionTables tables) {
    boolean incremental =
        query.sources().stream()
            .anyMatch(
                source -> SourceSettings.isIncremental(source, query.environment().settings()));
    Map<Integer, List<PlannedInsert>> groups = new LinkedHashMap<>();
    for (PlannedInsert branch : branches) {
      // Branches that are linked at all are all linked to the one with the fewest static values.
      PlannedInsert widest =
          branches.stream()
              .filter(other ->
                  incremental
                      ? other.target.name().equals(branch.target.name())
                      : SharedTarget.overlap(other.target, branch.target))
              .min(Comparator.comparingInt(other -> other.target.staticValues().size()))
              .orElseThrow();
      groups.computeIfAbsent(branches.indexOf(widest), free -> new ArrayList<>()).add(branch);
    }
    return groups.values().stream().map(group -> join(group, tables)).toList();
  }

  private static PlannedInsert join(List<PlannedInsert> group, SessionTables tables) {
    PlannedInsert first = group.get(0);
    List<PlannedInsert> needed =
        group.size() == 1
            ? List.of()
            : group.stream().filter(branch -> !branch.isNeedless(tables)).toList();
    if (needed.isEmpty()) {
      return first;
    }
    Target target = SharedTarget.of(needed.stream().map(PlannedInsert::target).toList());
    List<Relation> parts =
        needed.stream()
            .map(branch -> SharedTarget.conform(branch.rows, branch.target, target))
            .toList();
    Relation rows = parts.size() == 1 ? parts.get(0) : new Relation.Union(parts);
    // The id does not depend on which branches are needed, so a retry finds the receipt.
    return new PlannedInsert(first.loadId, first.table, target, rows, false, false);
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
