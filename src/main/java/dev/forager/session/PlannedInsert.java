package dev.forager.session;

import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.error.UsageException;
import dev.forager.exec.udf.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.sql.analyzer.Inserts;
import dev.forager.sql.analyzer.Query;
import dev.forager.storage.PartitionNames;
import dev.forager.table.hive.ddl.PartitionSpecs;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * Rows that fit their target.
 *
 * @param newTable the table to create, for {@code CREATE TABLE AS}
 * @param ifNotExists whether a table or partition that exists already makes this do nothing
 */
record PlannedInsert(
    String loadId, Target target, Relation rows, @Nullable Table newTable, boolean ifNotExists) {

  /** One for each target of the statement. */
  static List<PlannedInsert> of(
      JobStatement.Selection step,
      BoundQuery query,
      String loadId,
      Context context,
      Functions functions) {
    Ddl.CreateTableAs create = step.create();
    if (create != null) {
      return List.of(created(create, query, loadId, context, functions));
    }
    List<PlannedInsert> inserts = new ArrayList<>();
    for (Query.Destination destination : step.query().destinations()) {
      int number = inserts.size();
      String id = loadId(loadId, number);
      try {
        Target target = target(destination, context);
        Relation rows =
            Inserts.conform(
                query.outputs().get(number),
                query.sources(),
                target,
                destination.columns(),
                functions);
        inserts.forEach(earlier -> checkApart(earlier.target, target));
        inserts.add(new PlannedInsert(id, target, rows, null, destination.ifNotExists()));
      } catch (UsageException e) {
        throw e.at(destination.table().position());
      }
    }
    return inserts;
  }

  /** Two parts of a multi-insert may write one table, so each has an id of its own. */
  static String loadId(String ofStatement, int number) {
    return number == 0 ? ofStatement : ofStatement + "-" + number;
  }

  private static PlannedInsert created(
      Ddl.CreateTableAs create, BoundQuery query, String id, Context context, Functions functions) {
    Relation rows = query.outputs().get(0);
    List<Column> columns = Inserts.tableColumns(rows);
    Table table = context.ddl(new StringBuilder()).tableFor(create, columns);
    Target target = Tables.target(table, List.of(), Target.Mode.APPEND);
    Relation placed =
        Inserts.conform(
            rows, query.sources(), target, columns.stream().map(Column::name).toList(), functions);
    return new PlannedInsert(id, target, placed, table, create.definition().ifNotExists());
  }

  private static Target target(Query.Destination destination, Context context) {
    Table table = context.settled(destination.table());
    Target.Mode mode = context.given().map(GivenRows::mode).orElse(destination.mode());
    Target target =
        Tables.target(table, PartitionSpecs.staticValues(destination.partition(), table), mode);
    if (destination.ifNotExists() && !target.dynamicKeys().isEmpty()) {
      throw new UsageException("IF NOT EXISTS needs a value for every partition key.");
    }
    return target;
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
  boolean isNeedless(Context context) {
    if (newTable != null) {
      boolean taken =
          context
              .catalog()
              .table(target.name())
              .filter(other -> Tables.isTemporary(other) || !target.temporary())
              .isPresent();
      if (taken && !ifNotExists) {
        throw new NameTakenException("create table " + target.name());
      }
      return taken;
    }
    String partition = PartitionNames.name(target.partitionKeys(), target.staticValues());
    return ifNotExists
        && !context.catalog().partitions(target.name(), List.of(partition)).isEmpty();
  }
}
