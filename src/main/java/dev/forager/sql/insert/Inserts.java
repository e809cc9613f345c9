package dev.forager.sql.insert;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.format.registry.RowFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.StoredAs;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.analyzer.Shapes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Fits a query's rows to the table that they go into. */
public final class Inserts {

  private Inserts() {}

  /**
   * The rows as {@link Target} wants them.
   *
   * @param listed the column list of the {@code INSERT}; empty means all
   */
  public static Relation conform(
      Relation rows,
      List<Source> sources,
      Target target,
      List<String> listed,
      Functions functions) {
    List<Column> all =
        Stream.concat(target.descriptor().columns().stream(), target.dynamicKeys().stream())
            .toList();
    List<Column> given = listed.isEmpty() ? all : pick(listed, all, target);
    if (rows.columns().size() != given.size()) {
      throw new UsageException(
          "Cannot insert into %s: the query gives %d columns, but it takes %d (%s)."
              .formatted(
                  target.name(),
                  rows.columns().size(),
                  given.size(),
                  String.join(", ", names(given))));
    }
    checkPartitionOrder(names(rows.columns()), names(given), target);
    checkTypes(rows, sources, given, target, functions);
    Relation converted = Shapes.convert(rows, given);
    if (given.equals(all)) {
      return converted;
    }
    List<Expression> values = new ArrayList<>();
    for (Column column : all) {
      int index = given.indexOf(column);
      values.add(
          index < 0
              ? new Expression.Convert(Expression.Literal.NULL, column.type())
              : Shapes.column(converted, index));
    }
    return new Relation.Project(converted, values, all);
  }

  /** The columns of {@code CREATE TABLE AS}. */
  public static List<Column> tableColumns(Relation rows) {
    Set<String> seen = new HashSet<>();
    for (Column column : rows.columns()) {
      if (!seen.add(column.name())) {
        throw new UsageException(
            "The query has two columns called " + column.name() + ". Rename one with AS.");
      }
      if (column.type().matches("(.*[<,:])?(void|interval_\\w+)([>,].*)?")) {
        throw new UsageException(
            "A table cannot hold %s, of type %s. Cast it.".formatted(column.name(), column.type()));
      }
    }
    return rows.columns();
  }

  /**
   * The columns of a directory's files. A column that cannot keep its name gets Hive's, such as
   * {@code _col0}. In ORC all do, since Hive then matches them by position with any table.
   */
  public static List<Column> directoryColumns(Relation rows, Ddl.CreateTableAs format) {
    StoredAs storedAs = format.definition().fileFormat();
    boolean positional = storedAs != null && RowFormat.of(storedAs.serde()) == RowFormat.ORC;
    Set<String> seen = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    for (Column column : rows.columns()) {
      boolean keepsName =
          !positional && column.name().matches("(?!_col\\d)[a-z_]\\w*") && seen.add(column.name());
      columns.add(
          new Column(
              keepsName ? column.name() : "_col" + columns.size(),
              column.type().replaceAll("\\b(void|interval_\\w+)\\b(?!:)", "string")));
    }
    return columns;
  }

  private static List<Column> pick(List<String> listed, List<Column> all, Target target) {
    List<Column> picked = new ArrayList<>();
    for (String name : listed) {
      int index = names(all).indexOf(name);
      if (index < 0 || picked.contains(all.get(index))) {
        throw new UsageException(
            "Cannot insert into %s: %s is %s."
                .formatted(
                    target.name(), name, index < 0 ? "not one of its columns" : "listed twice"));
      }
      picked.add(all.get(index));
    }
    target.dynamicKeys().stream().filter(key -> !picked.contains(key)).forEach(picked::add);
    return picked;
  }

  /** Hive goes by position without a word, and then the wrong columns become partitions. */
  private static void checkPartitionOrder(List<String> offered, List<String> taken, Target target) {
    if (!Set.copyOf(offered).equals(Set.copyOf(taken))) {
      return;
    }
    for (String key : names(target.dynamicKeys())) {
      String inItsPlace = offered.get(taken.indexOf(key));
      if (!inItsPlace.equals(key)) {
        throw new UsageException(
            ("Cannot insert into %s: columns go by position, so %s would become the partition key"
                    + " %s. Select them in this order: %s.")
                .formatted(target.name(), inItsPlace, key, String.join(", ", taken)));
      }
    }
  }

  private static void checkTypes(
      Relation rows,
      List<Source> sources,
      List<Column> wanted,
      Target target,
      Functions functions) {
    for (int i = 0; i < wanted.size(); i++) {
      Column column = wanted.get(i);
      if (!rows.columns().get(i).type().equals(column.type())) {
        try {
          functions.typed(new Syntax.Convert(new Syntax.Input(i), column.type()), rows.columns());
          new KeyedStructs(sources).check(rows, i, column);
        } catch (UsageException e) {
          throw new UsageException(
              "Cannot insert into %s, column %s. %s"
                  .formatted(target.name(), column.name(), e.getMessage()));
        }
      }
    }
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
