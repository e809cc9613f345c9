package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.find;

import dev.forager.error.UsageException;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.query.SelectReader;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Binds the call of an aggregate, with or without a window. */
final class AggregateCalls {
  private AggregateCalls() {}

  static Aggregation.Wanted of(ASTNode node, Resolver rows) {
    String function = CallSyntax.name(node).orElseThrow();
    boolean distinct = node.getType() == HiveParser.TOK_FUNCTIONDI;
    List<Expression> written = CallSyntax.arguments(node).stream().map(rows::expression).toList();
    List<Expression> arguments =
        find(node, HiveParser.TOK_WITHIN_GROUP)
            .map(group -> withOrder(written, group, rows))
            .orElse(written);
    boolean isHives = !rows.functions().isUsers(function);
    if (isHives && function.equals("count")) {
      if (arguments.isEmpty() != (node.getType() == HiveParser.TOK_FUNCTIONSTAR)
          || (arguments.size() > 1 && !distinct)) {
        throw new UsageException(
            HiveSyntax.position(node),
            "Cannot compute count: it takes *, one value, or DISTINCT and several.");
      }
      return new Aggregation.Wanted(
          new AggregateCall(function, arguments, Expression.Literal.TRUE, "bigint"),
          distinct,
          false);
    }
    boolean adds =
        isHives && (function.equals("sum") || function.equals("avg")) && arguments.size() == 1;
    List<Expression> taken = adds ? List.of(asNumber(function, arguments.get(0), rows)) : arguments;
    boolean repeatsMatter = !isHives || !Set.of("min", "max", "collect_set").contains(function);
    return new Aggregation.Wanted(
        Resolver.at(node, () -> rows.functions().aggregate(function, taken, rows.columns())),
        distinct && repeatsMatter,
        !isHives);
  }

  /** Logs often hold their numbers as text. Hive's sum takes a text that is no number as 0. */
  private static Expression asNumber(String function, Expression value, Resolver rows) {
    if (!value.type().equals("string") || !value.isDeterministic()) {
      return value;
    }
    Expression number = new Expression.Convert(value, "double");
    if (function.equals("avg")) {
      return number;
    }
    Syntax orZero = Terms.call("coalesce", number.syntax(), Terms.number(0).as("double").syntax());
    return rows.typed(
        Terms.call(
            "if", Terms.call("isnull", value.syntax()), Terms.nullOf("double").syntax(), orZero));
  }

  /**
   * Hive's evaluators take each argument followed by a value, its direction, and its place for
   * NULL.
   */
  private static List<Expression> withOrder(List<Expression> direct, ASTNode group, Resolver rows) {
    List<Query.OrderItem> order = SelectReader.ordering(group).order();
    if (order.size() != direct.size()) {
      throw new UsageException(
          HiveSyntax.position(group),
          "Cannot use WITHIN GROUP: it needs one ORDER BY value for each argument.");
    }
    List<Expression> all = new ArrayList<>();
    for (int i = 0; i < order.size(); i++) {
      Query.OrderItem item = order.get(i);
      all.addAll(
          List.of(
              direct.get(i),
              rows.expression(item.value()),
              Terms.number(item.descending() ? 0 : 1),
              Terms.number(item.nullsFirst(rows.functions().settings()) ? 1 : 0)));
    }
    return all;
  }
}
