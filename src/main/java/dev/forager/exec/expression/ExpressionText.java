package dev.forager.exec.expression;

import static java.util.Objects.requireNonNull;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.plan.Column;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Syntax;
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

/** Spells expressions, and what is wrong with them, for messages. */
public final class ExpressionText {
  private static final int MAX_CHARS = 120;

  /** Hive's messages begin with a position and a token of a tree that the user never wrote. */
  private static final Pattern PLACE = Pattern.compile("(?i)line \\d+:-?\\d+ | '[^' ]*'(?=:)");

  private ExpressionText() {}

  /** The expression much as it was written, with inputs under their names. */
  public static String of(Syntax expression, List<Column> input) {
    return Printable.of(StringUtils.abbreviate(spell(expression, input), MAX_CHARS));
  }

  public static String of(AggregateCall call, List<Column> input) {
    String arguments =
        call.arguments().stream()
            .map(value -> of(value.syntax(), input))
            .collect(Collectors.joining(", "));
    return call.function().equals(AggregateCall.FIRST)
        ? arguments
        : call.function()
            + "("
            + (call.function().equals("count") && arguments.isEmpty() ? "*" : arguments)
            + ")";
  }

  static UsageException refusal(Syntax expression, List<Column> input, Throwable failure) {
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
  private static IntStream inputs(Syntax expression) {
    if (expression instanceof Syntax.Node syntax) {
      return syntax.children().stream().flatMapToInt(ExpressionText::inputs).distinct();
    }
    return expression instanceof Syntax.Convert convert
        ? inputs(convert.value())
        : IntStream.of(((Syntax.Input) expression).index());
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

  private static String spell(Syntax expression, List<Column> input) {
    if (expression instanceof Syntax.Input column) {
      return input.get(column.index()).name();
    }
    if (expression instanceof Syntax.Convert convert) {
      return spell(convert.value(), input);
    }
    Syntax.Node syntax = (Syntax.Node) expression;
    List<String> parts = syntax.children().stream().map(child -> spell(child, input)).toList();
    String text = syntax.text();
    if (syntax.isFunction()) {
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

  private static String infix(Syntax.Node operator, List<String> parts) {
    return parts.isEmpty() ? operator.text() : String.join(" " + operator.text() + " ", parts);
  }
}
