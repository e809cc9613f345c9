package dev.forager.sql.analyzer;

import dev.forager.error.UsageException;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.WindowCall;
import dev.forager.plan.expression.WindowFrame;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.IntWritable;

/** Checks and types the calls of the functions that exist only over a window. */
final class WindowCalls {
  private WindowCalls() {}

  static WindowCall of(
      String function, ASTNode node, WindowFrame frame, boolean ignoresNulls, Resolver rows) {
    List<Expression> given = CallSyntax.arguments(node).stream().map(rows::expression).toList();
    List<Expression> arguments = List.of();
    boolean skipsNulls = ignoresNulls;
    String type =
        function.equals("percent_rank") || function.equals("cume_dist") ? "double" : "int";
    switch (function) {
      case "ntile" -> {
        require(
            given.size() == 1 && isAtLeast(given.get(0), 1, rows),
            node,
            "a constant whole number from 1");
        arguments = given;
      }
      case "lag", "lead" -> {
        require(
            !given.isEmpty()
                && given.size() <= 3
                && (given.size() == 1 || isAtLeast(given.get(1), 0, rows))
                && !ignoresNulls,
            node,
            "a value, then perhaps a constant whole number from 0 and a default, and no IGNORE NULLS");
        type = given.get(0).type();
        Expression otherwise = (given.size() > 2 ? given.get(2) : Expression.Literal.NULL).as(type);
        arguments =
            List.of(
                given.get(0),
                given.size() > 1 ? given.get(1) : Terms.number(1),
                Resolver.at(node, () -> rows.typed(otherwise.syntax())));
      }
      case "first_value", "last_value" -> {
        require(
            given.size() == 1
                || (given.size() == 2
                    && given.get(1).isConstant()
                    && given.get(1).type().equals("boolean")),
            node,
            "a value, and perhaps TRUE to skip NULLs");
        type = given.get(0).type();
        arguments = given.subList(0, 1);
        skipsNulls |=
            given.size() == 2
                && new BooleanWritable(true).equals(rows.functions().valueOf(given.get(1)));
      }
      default -> {}
    }
    return new WindowCall(
        new AggregateCall(function, arguments, Expression.Literal.TRUE, type),
        false,
        skipsNulls,
        frame);
  }

  private static boolean isAtLeast(Expression value, int least, Resolver rows) {
    return value.isConstant()
        && value.type().endsWith("int")
        && rows.functions().valueOf(value.as("int")) instanceof IntWritable number
        && number.get() >= least;
  }

  private static void require(boolean holds, ASTNode call, String arguments) {
    if (!holds) {
      throw new UsageException(
          HiveSyntax.position(call),
          "Cannot compute %s: it takes %s.".formatted(CallSyntax.name(call).orElse(""), arguments));
    }
  }
}
