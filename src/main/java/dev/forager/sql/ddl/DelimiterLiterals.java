package dev.forager.sql.ddl;

import dev.forager.error.UsageException;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/**
 * Reads a literal that names a delimiter or another mark in a file. HiveQL drops the backslash of
 * an escape that it does not have, so {@code '\x01'} would be the text x01.
 */
final class DelimiterLiterals {
  private static final Pattern PROPERTY =
      Pattern.compile(
          ".*\\.delim(iter)?|(separator|quote|escape)Char|serialization\\.(null\\.)?format|forager\\.comment\\.prefix");

  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:u\\p{XDigit}{4}|[01][0-7]{2}|0(?![0-7])|[bnrtZ]|\\P{Alnum}"
              + "|(?<foreign>[xu](?<hex>\\p{XDigit}{1,2})|(?<octal>[0-3]?[0-7]{1,2})|.))");

  private static final String C_ESCAPES = "aefv";
  private static final int[] C_CODES = {7, 27, 12, 11};

  private DelimiterLiterals() {}

  static boolean isProperty(String key) {
    return PROPERTY.matcher(key).matches();
  }

  static String read(ASTNode literal) {
    Matcher escape = ESCAPE.matcher(literal.getText());
    while (escape.find()) {
      if (escape.group("foreign") != null) {
        throw new UsageException(
            HiveSyntax.position(literal),
            "Cannot use %s here: HiveQL has no such escape. %s."
                .formatted(escape.group(), remedy(escape)));
      }
    }
    return HiveSyntax.literal(literal);
  }

  private static String remedy(Matcher escape) {
    String written = escape.group("foreign");
    int code;
    if (escape.group("hex") != null) {
      code = Integer.parseInt(escape.group("hex"), 16);
    } else if (escape.group("octal") != null) {
      code = Integer.parseInt(written, 8);
    } else if (C_ESCAPES.contains(written)) {
      code = C_CODES[C_ESCAPES.indexOf(written)];
    } else {
      return "Write \\\\%1$s for a backslash and %1$s, or %1$s alone".formatted(written);
    }
    return code < 0x80
        ? String.format(Locale.ROOT, "Write \\%03o", code)
        : String.format(
            Locale.ROOT,
            "Write '%d' for that one byte, or \\u%04x for the character",
            (byte) code,
            code);
  }
}
