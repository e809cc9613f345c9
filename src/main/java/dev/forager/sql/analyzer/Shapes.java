package dev.forager.sql.analyzer;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.ExpressionText;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.expression.WindowCall;
import dev.forager.plan.expression.WindowFrame;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/** Relations that only rename, pick or convert the columns of others. */
public final class Shapes {
  private Shapes() {}

  /** The one row of a {@code SELECT} without {@code FROM}. */
  static Relation noTable() {
    return new Relation.Values(List.of(List.of()), List.of());
  }

  /** The columns under new names; no names at all leaves them as they are. */
  static List<Column> rename(List<Column> columns, List<String> names, ASTNode node) {
    if (names.isEmpty()) {
      return columns;
    }
    if (names.size() != columns.size()) {
      throw new UsageException(
          HiveSyntax.position(node),
          "This gives %d columns, but %d names.".formatted(columns.size(), names.size()));
    }
    return IntStream.range(0, names.size())
        .mapToObj(i -> new Column(names.get(i), columns.get(i).type()))
        .toList();
  }

  /** The same rows with the names and types of {@code wanted}. */
  public static Relation convert(Relation rows, List<Column> wanted) {
    if (rows.columns().equals(wanted)) {
      return rows;
    }
    if (rows instanceof Relation.Values values) {
      return values(values.rows(), wanted);
    }
    List<Expression> converted = new ArrayList<>();
    rows.columnValues()
        .forEach(value -> converted.add(value.as(wanted.get(converted.size()).type())));
    return new Relation.Project(rows, converted, wanted);
  }

  /** Converts each cell from its own type, so that 2 beside 1.5 still becomes the string '2'. */
  static Relation values(List<List<Expression>> rows, List<Column> columns) {
    List<List<Expression>> converted = new ArrayList<>();
    for (List<Expression> row : rows) {
      List<Expression> cells = new ArrayList<>();
      for (Expression cell : row) {
        cells.add(
            new Expression.Convert(
                cell instanceof Expression.Convert earlier ? earlier.value() : cell,
                columns.get(cells.size()).type()));
      }
      converted.add(List.copyOf(cells));
    }
    return new Relation.Values(List.copyOf(converted), columns);
  }

  public static Expression column(Relation rows, int index) {
    return new Expression.Input(index, rows.columns().get(index).type());
  }

  /** Columns for values that the script gives no name. They have names only for messages. */
  static List<Column> columnsOf(List<Expression> values, List<Column> input) {
    return values.stream()
        .map(value -> new Column(ExpressionText.of(value.syntax(), input), value.type()))
        .toList();
  }

  static Relation project(Relation rows, List<Expression> values) {
    return new Relation.Project(rows, values, columnsOf(values, rows.columns()));
  }

  /** The rows' own columns, and then more. */
  static Relation extend(Relation rows, List<Expression> values, List<Column> columns) {
    return new Relation.Project(
        rows,
        Stream.concat(rows.columnValues().stream(), values.stream()).toList(),
        Column.concat(rows.columns(), columns));
  }

  static Relation aggregate(Relation rows, List<Expression> keys, List<AggregateCall> calls) {
    List<Column> input = rows.columns();
    List<Column> results =
        calls.stream()
            .map(call -> new Column(ExpressionText.of(call, input), call.type()))
            .toList();
    return new Relation.Aggregate(
        rows, keys, calls, Column.concat(columnsOf(keys, input), results));
  }

  /** Each row, followed by its number among those with equal values of the partition. */
  static Relation numbered(Relation rows, List<Expression> partition, List<SortKey> order) {
    AggregateCall number =
        new AggregateCall("row_number", List.of(), Expression.Literal.TRUE, "int");
    return new Relation.Window(
        rows, partition, order, List.of(new WindowCall(number, false, false, WindowFrame.WHOLE)));
  }
}
