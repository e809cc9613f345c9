package dev.forager.exec.expression;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.builtin.IntendedArguments;
import dev.forager.plan.expression.Syntax;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * Keeps the single backslashes of a literal that is written as a function's regex. Hive drops them,
 * and then {@code '\d+'} looks for the letter d.
 */
final class RegexLiterals {
  /** One character of a literal: one of Hive's escapes, an escape that it lacks, or a plain one. */
  private static final Pattern CHARACTER =
      Pattern.compile(
          "(?s)\\\\(?:u\\p{XDigit}{4}|[01][0-7]{2}|[0'\"bnrtZ\\\\%_;])|(?<dropped>\\\\.)|.");

  /** What shows {@code \b} to be more than one of a list of control characters. */
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}.]|\\\\[dwSp]");

  /** A group in a replacement as sed writes it, with one backslash or two. Java reads the digit. */
  private static final Pattern SED_GROUP = Pattern.compile("(?<!\\\\)\\\\{1,2}([1-9])(?!\\d)");

  private RegexLiterals() {}

  /** The operand at this position, from 0, of one of Hive's functions, as it was meant. */
  static Syntax operand(String function, int position, Syntax operand) {
    if (function.equals("regexp_replace") && position == 2) {
      checkReplacement(operand);
    }
    return IntendedArguments.isRegex(function, position) ? intended(operand) : operand;
  }

  private static void checkReplacement(Syntax replacement) {
    if (replacement instanceof Syntax.Node literal && literal.token() == HiveParser.StringLiteral) {
      Matcher group = SED_GROUP.matcher(literal.text());
      if (group.find()) {
        throw new UsageException(
            "Cannot tell what %s means in the replacement %s. Write $%3$s for the group, or %3$s for the digit."
                .formatted(group.group(), Printable.of(literal.text()), group.group(1)));
      }
    }
  }

  /** The regex as it was meant, if it is a literal or is put together from some. */
  private static Syntax intended(Syntax regex) {
    if (!(regex instanceof Syntax.Node syntax)) {
      return regex;
    }
    if (syntax.token() == HiveParser.StringLiteral) {
      return new Syntax.Node(syntax.token(), intended(syntax.text()), syntax.children());
    }
    boolean joins =
        syntax.token() == HiveParser.TOK_STRINGLITERALSEQUENCE
            || "concat".equals(syntax.functionName());
    return joins
        ? new Syntax.Node(
            syntax.token(),
            syntax.text(),
            syntax.children().stream().map(RegexLiterals::intended).toList())
        : regex;
  }

  private static String intended(String literal) {
    StringBuilder result = new StringBuilder();
    boolean escaped = false;
    boolean quoted = false;
    boolean inBrackets = false;
    boolean hasWord = false;
    String doubtful = "";
    for (Matcher next = CHARACTER.matcher(literal); next.find(); ) {
      String written = next.group();
      // Behind a backslash that reaches the regex, and inside \Q..\E, Hive's reading is right.
      boolean kept = next.group("dropped") != null && !escaped && !quoted;
      result.append(kept ? "\\" : "").append(written);
      if (escaped || next.group("dropped") != null) {
        quoted = written.endsWith("Q") || (quoted && !written.endsWith("E"));
      } else if (!quoted) {
        inBrackets = written.equals("[") || (inBrackets && !written.equals("]"));
        doubtful =
            !inBrackets && (written.equals("\\b") || written.equals("\\Z")) ? written : doubtful;
      }
      hasWord |= WORD.matcher(written).matches();
      escaped = !escaped && written.equals("\\\\");
    }
    if (hasWord && !doubtful.isEmpty()) {
      throw new UsageException(
          "Cannot tell what %1$s means in the regex %2$s. Write \\%1$s for the boundary, or %3$s for the control character."
              .formatted(
                  doubtful, Printable.of(literal), doubtful.equals("\\b") ? "\\010" : "\\032"));
    }
    return result.toString();
  }
}
