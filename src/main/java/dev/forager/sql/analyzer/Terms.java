package dev.forager.sql.analyzer;

import dev.forager.plan.expression.Determinism;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Expressions that the analyzer writes itself. */
final class Terms {
  private Terms() {}

  static Expression number(int value) {
    return new Expression.Literal(
        new Syntax.Node(HiveParser.Number, Integer.toString(value), List.of()), "int");
  }

  static Expression bigint(long value) {
    return new Expression.Literal(
        new Syntax.Node(HiveParser.IntegralLiteral, value + "L", List.of()), "bigint");
  }

  static Expression nullOf(String type) {
    return Expression.Literal.NULL.as(type);
  }

  static Syntax call(String function, Syntax... arguments) {
    return call(function, List.of(arguments));
  }

  static Syntax call(String function, List<Syntax> arguments) {
    Syntax name = new Syntax.Node(HiveParser.Identifier, function, List.of());
    return new Syntax.Node(
        HiveParser.TOK_FUNCTION,
        "TOK_FUNCTION",
        Stream.concat(Stream.of(name), arguments.stream()).toList());
  }

  static Syntax operator(String symbol, Syntax... operands) {
    int token =
        switch (symbol) {
          case "and" -> HiveParser.KW_AND;
          case "or" -> HiveParser.KW_OR;
          case "not" -> HiveParser.KW_NOT;
          case "=", "==" -> HiveParser.EQUAL;
          case "<=>" -> HiveParser.EQUAL_NS;
          case "<>", "!=" -> HiveParser.NOTEQUAL;
          case "<" -> HiveParser.LESSTHAN;
          case "<=" -> HiveParser.LESSTHANOREQUALTO;
          case ">" -> HiveParser.GREATERTHAN;
          case ">=" -> HiveParser.GREATERTHANOREQUALTO;
          case "&" -> HiveParser.AMPERSAND;
          case "%" -> HiveParser.MOD;
          default -> throw new IllegalArgumentException(symbol);
        };
    return new Syntax.Node(token, symbol, List.of(operands));
  }

  /** {@code <=>} between values of one type, which a join can find by key whatever the type. */
  static Expression same(Expression one, Expression other) {
    return new Expression.Call(
        (Syntax.Node) operator("<=>"), Determinism.DETERMINISTIC, List.of(one, other), "boolean");
  }

  /** The same for all spellings of an expression, as far as case and quotes go. */
  static Syntax normal(Syntax syntax) {
    if (syntax instanceof Syntax.Convert convert) {
      return new Syntax.Convert(normal(convert.value()), convert.type());
    }
    if (!(syntax instanceof Syntax.Node node)) {
      return syntax;
    }
    String text =
        node.token() == HiveParser.StringLiteral
            ? node.text().substring(1, node.text().length() - 1)
            : node.text().replace("`", "").toLowerCase(Locale.ROOT);
    return new Syntax.Node(
        node.token(), text, node.children().stream().map(Terms::normal).toList());
  }
}
