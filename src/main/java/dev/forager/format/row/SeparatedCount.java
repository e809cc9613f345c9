package dev.forager.format.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.Printable;
import dev.forager.format.Fault;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link FieldCount} whose faults say which separator gave the wrong number, since a literal may
 * not give the one that its author meant.
 */
public final class SeparatedCount {
  private final FieldCount count;
  private final byte[] separator;
  private final Map<Fault, Fault> named = new HashMap<>();

  public SeparatedCount(FieldCount count, byte[] separator) {
    this.count = count;
    this.separator = separator;
  }

  public @Nullable Fault check(int found) {
    Fault fault = count.check(found);
    return fault == null ? null : named.computeIfAbsent(fault, this::withSeparator);
  }

  public @Nullable String explain(int found) {
    return count.explain(found);
  }

  private Fault withSeparator(Fault fault) {
    String literal = literal(separator);
    String hint =
        literal.matches("'x[0-7]\\p{XDigit}'")
            ? ", since HiveQL has no \\x escape: write '\\%03o'"
                .formatted(Integer.parseInt(literal.substring(2, 4), 16))
            : "";
    return new Fault(fault.reason(), "the delimiter is " + literal + hint + "; " + fault.remedy());
  }

  /** As a script would spell it. */
  private static String literal(byte[] separator) {
    if (separator.length == 1 && separator[0] < 0) {
      return "'" + separator[0] + "'";
    }
    StringBuilder literal = new StringBuilder();
    for (char character : new String(separator, UTF_8).toCharArray()) {
      if (character == '\\' || character == '\'') {
        literal.append('\\').append(character);
      } else if (character != '\t' && Character.isISOControl(character)) {
        literal.append((character < 0x80 ? "\\%03o" : "\\u%04x").formatted((int) character));
      } else {
        literal.append(character);
      }
    }
    return "'" + Printable.of(literal.toString()) + "'";
  }
}
