package dev.forager.exec.expression;

import static java.util.Objects.requireNonNull;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.plan.Column;
import dev.forager.plan.Expression;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.exec.NoMatchingMethodException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.jspecify.annotations.Nullable;

/** Spells expressions, and what is wrong with them, for messages. */
public final class ExpressionText {
  private static final int MAX_CHARS = 120;

  /** Hive's messages begin with a position and a token of a tree that the user never wrote. */
  private static final Pattern PLACE = Pattern.compile("(?i)line \\d+:-?\\d+ | '[^' ]*'(?=:)");

  private ExpressionText() {}

  /** The expression much as it was written, with inputs under their names. */
  public static String of(Expression expression, List<Column> input) {
    return Printable.of(StringUtils.abbreviate(spell(expression, input), MAX_CHARS));
  }

  static UsageException refusal(Expression expression, List<Column> input, Throwable failure) {
    String types =
        inputs(expression)
            .mapToObj(input::get)
            .limit(4)
            .map(column -> column.name() + " is " + column.type())
            .collect(Collectors.joining(", "));
    return new UsageException(
        "Cannot compute "
            + of(expression, input)
            + (types.isEmpty() ? "" : ", where " + types)
            + ": "
            + reason(failure));
  }

  /** The positions of the inputs that the expression reads, each once. */
  public static IntStream inputs(Expression expression) {
    if (expression instanceof Expression.Syntax syntax) {
      return syntax.children().stream().flatMapToInt(ExpressionText::inputs).distinct();
    }
    return expression instanceof Expression.Convert convert
        ? inputs(convert.value())
        : IntStream.of(((Expression.Input) expression).index());
  }

  /** The lower-case name in a call such as {@code f(x)}; null for casts, keywords and the rest. */
  public static @Nullable String functionName(Expression.Syntax syntax) {
    return isCall(syntax)
            && syntax.children().get(0) instanceof Expression.Syntax name
            && name.token() == HiveParser.Identifier
        ? name(syntax)
        : null;
  }

  /** The lower-case name of a function or an operator, also of one that is a keyword. */
  static String name(Expression.Syntax syntax) {
    String written =
        isCall(syntax) && syntax.children().get(0) instanceof Expression.Syntax name
            ? name.text()
            : syntax.text();
    return written.replace("`", "").toLowerCase(Locale.ROOT);
  }

  /** The values that a call or an operator works on. */
  static List<Expression> operands(Expression expression) {
    if (!(expression instanceof Expression.Syntax syntax)) {
      return List.of();
    }
    if (isCall(syntax)) {
      return syntax.children().subList(1, syntax.children().size());
    }
    return syntax.text().startsWith("TOK_") ? List.of() : syntax.children();
  }

  private static boolean isCall(Expression.Syntax syntax) {
    return syntax.token() == HiveParser.TOK_FUNCTION;
  }

  private static String reason(Throwable failure) {
    Throwable own =
        failure instanceof SemanticException && failure.getCause() instanceof UDFArgumentException
            ? requireNonNull(failure.getCause())
            : failure;
    if (own instanceof NoMatchingMethodException mismatch) {
      return "the function does not take " + mismatch.getArgTypeList() + ".";
    }
    String reason = PLACE.matcher(FunctionFailure.reason(own)).replaceAll("");
    return reason.contains("hive.strict.checks.type.safety")
        ? "comparing these types may lose digits. Cast one side, or SET"
            + " hive.strict.checks.type.safety=false."
        : reason;
  }

  private static String spell(Expression expression, List<Column> input) {
    if (expression instanceof Expression.Input column) {
      return input.get(column.index()).name();
    }
    if (expression instanceof Expression.Convert convert) {
      return spell(convert.value(), input);
    }
    Expression.Syntax syntax = (Expression.Syntax) expression;
    List<String> parts = syntax.children().stream().map(child -> spell(child, input)).toList();
    String text = syntax.text();
    if (isCall(syntax)) {
      return parts.get(0) + "(" + String.join(", ", parts.subList(1, parts.size())) + ")";
    }
    if (text.startsWith("TOK_")) {
      String word = text.substring("TOK_".length()).toLowerCase(Locale.ROOT);
      return parts.isEmpty() ? word : word + "(" + String.join(", ", parts) + ")";
    }
    return switch (syntax.token()) {
      case HiveParser.DOT -> String.join(".", parts);
      case HiveParser.LSQUARE -> String.join("[", parts) + "]";
      default -> parts.size() == 1 ? text + " " + parts.get(0) : infix(syntax, parts);
    };
  }

  private static String infix(Expression.Syntax operator, List<String> parts) {
    return parts.isEmpty() ? operator.text() : String.join(" " + operator.text() + " ", parts);
  }
}
