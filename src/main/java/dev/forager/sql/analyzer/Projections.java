package dev.forager.sql.analyzer;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Relation.Generate.TableCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.analyzer.Query.Item;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Binds what a {@code SELECT} does with the rows of its {@code FROM} clause. */
final class Projections {
  private final Functions functions;

  Projections(Functions functions) {
    this.functions = functions;
  }

  Relation select(Scope from, Query.Select select) {
    Scope input =
        select.where() == null
            ? from
            : from.over(new Relation.Filter(from.relation(), condition(from, select.where())));
    Relation rows = items(input, select.items());
    Query.TransformClause script = select.script();
    if (script != null) {
      rows =
          new Relation.Transform(
              rows, script.command(), script.input(), script.output(), script.columns());
    }
    Query.Limit limit = select.limit();
    return limit == null ? rows : new Relation.Limit(rows, limit.offset(), limit.rows());
  }

  private Relation items(Scope input, List<Item> items) {
    Item first = items.get(0);
    if (items.size() == 1 && CallSyntax.countsRows(first.value())) {
      Relation count = new Relation.Count(input.relation());
      return convert(count, rename(count.columns(), first.names(), first.value()));
    }
    if (items.size() == 1 && isTableFunction(first.value())) {
      Relation.Generate both = generate(input, first.value(), first.names(), false);
      int width = input.relation().columns().size();
      return new Relation.Project(both, columnsFrom(both, width), both.generated());
    }
    List<Expression> values = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (Item item : items) {
      if (CallSyntax.isStar(item.value())) {
        for (Scope.Name name : input.expand(item.value())) {
          values.add(column(input.relation(), name.index()));
          columns.add(input.relation().columns().get(name.index()));
        }
      } else if (isTableFunction(item.value()) || item.names().size() > 1) {
        throw new UsageException(
            HiveSyntax.position(item.value()),
            "A table function must be the only item of its SELECT. Use LATERAL VIEW instead.");
      } else {
        Expression value = expression(input, item.value());
        columns.add(new Column(nameOf(item, values.size()), value.type()));
        values.add(value);
      }
    }
    if (columns.isEmpty()) {
      throw new UsageException("SELECT * needs a FROM clause.");
    }
    boolean unchanged =
        input.relation() instanceof Relation.Values
            && columns.equals(input.relation().columns())
            && values.equals(columnsFrom(input.relation(), 0));
    return unchanged ? input.relation() : new Relation.Project(input.relation(), values, columns);
  }

  private static String nameOf(Item item, int position) {
    if (!item.names().isEmpty()) {
      return item.names().get(0);
    }
    ASTNode value = item.value();
    return value.getType() == HiveParser.TOK_TABLE_OR_COL || value.getType() == HiveParser.DOT
        ? HiveSyntax.identifier(HiveSyntax.child(value, value.getChildCount() - 1))
        : "_c" + position;
  }

  private boolean isTableFunction(ASTNode value) {
    return CallSyntax.name(value).filter(functions::isTableFunction).isPresent();
  }

  Relation.Generate generate(Scope input, ASTNode call, List<String> names, boolean outer) {
    String function = CallSyntax.name(call).orElse("");
    List<Syntax> arguments = ((Syntax.Node) input.resolve(call)).operands();
    TableCall typed =
        at(call, () -> functions.typed(function, arguments, input.relation().columns()));
    return new Relation.Generate(
        input.relation(), typed.withColumns(rename(typed.columns(), names, call)), outer);
  }

  Expression condition(Scope input, ASTNode node) {
    Expression condition = expression(input, node);
    String type = condition.type();
    if (!type.equals("boolean") && !type.equals("void")) {
      throw new UsageException(
          HiveSyntax.position(node),
          "A condition must be true or false, but this one is "
              + type
              + ". Compare it with something.");
    }
    return condition;
  }

  Expression expression(Scope input, ASTNode node) {
    Syntax resolved = input.resolve(node);
    return at(node, () -> functions.typed(resolved, input.relation().columns()));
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
  static Relation convert(Relation rows, List<Column> wanted) {
    if (rows.columns().equals(wanted)) {
      return rows;
    }
    if (rows instanceof Relation.Values values) {
      return values(values.rows(), wanted);
    }
    List<Expression> converted = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      Expression input = column(rows, i);
      String type = wanted.get(i).type();
      converted.add(input.type().equals(type) ? input : new Expression.Convert(input, type));
    }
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

  static Expression column(Relation rows, int index) {
    return new Expression.Input(index, rows.columns().get(index).type());
  }

  private static List<Expression> columnsFrom(Relation rows, int first) {
    return IntStream.range(first, rows.columns().size()).mapToObj(i -> column(rows, i)).toList();
  }

  /** Type errors know no position of their own. */
  private static <T> T at(ASTNode node, Supplier<T> typing) {
    try {
      return typing.get();
    } catch (UsageException e) {
      throw e.at(HiveSyntax.position(node));
    }
  }
}
