package dev.forager.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.regex.Bytes;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.hadoop.hive.serde2.lazy.LazyUtils;

/** The separators and the escape of a delimited table, as UTF-8. */
final class Delimiters {
  /** Hive's separator for each level of nesting, unless the table names the first three. */
  private static final String DEFAULTS =
      "\1\2\3\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35";

  private final byte[][] separators = new byte[DEFAULTS.length()][];
  private final boolean[] needsEscape = new boolean[256];
  private final boolean escaped;
  private final byte escape;

  Delimiters(Descriptor table, Charset charset) {
    Settings properties = new Settings(table.properties());
    for (int level = 0; level < separators.length; level++) {
      Optional<String> declared = declared(properties, level).filter(text -> !text.isEmpty());
      String text = declared.orElse(DEFAULTS.substring(level, level + 1));
      boolean literal = level == 0 && table.serde().endsWith(".MultiDelimitSerDe");
      separators[level] = literal ? text.getBytes(UTF_8) : bytes(text, charset);
      needsEscape[separators[level][0] & 0xff] = true;
    }
    escaped = properties.text("escape.delim").isPresent();
    escape = LazyUtils.getByte(properties.text("escape.delim").orElse(""), (byte) '\\');
    // Hive escapes line breaks only on request, but reads them back in any case.
    for (int special : new int[] {escape & 0xff, '\r', '\n'}) {
      needsEscape[special] = true;
    }
  }

  private static Optional<String> declared(Settings table, int level) {
    return switch (level) {
      case 0 -> table.text("field.delim").or(() -> table.text("serialization.format"));
      // Hive stored the misspelled name until version 3.
      case 1 -> table.text("collection.delim").or(() -> table.text("colelction.delim"));
      case 2 -> table.text("mapkey.delim");
      default -> Optional.empty();
    };
  }

  /** Hive spells a one-byte separator either as its character or as its signed number. */
  private static byte[] bytes(String text, Charset charset) {
    try {
      byte[] single = {Byte.parseByte(text)};
      return charset.equals(UTF_8) ? single : new String(single, charset).getBytes(UTF_8);
    } catch (NumberFormatException notANumber) {
      return text.getBytes(UTF_8);
    }
  }

  byte[] separator(int level) {
    if (level >= separators.length) {
      throw new IllegalArgumentException("its types nest too deeply for delimited text.");
    }
    return separators[level];
  }

  void writeText(byte[] bytes, int start, int length, Buffer out) throws IOException {
    LazyUtils.writeEscaped(out, bytes, start, length, escaped, escape, needsEscape);
  }

  /** Where a reader would first see the separator, or -1. */
  int find(byte[] bytes, int start, int end, byte[] separator) {
    if (separator.length > 1) {
      // Hive finds a long separator even behind an escape.
      return Bytes.indexOf(bytes, start, end, separator);
    }
    if (!escaped) {
      return Bytes.indexOf(bytes, start, end, separator[0]);
    }
    for (int i = start; i < end; i += bytes[i] == escape ? 2 : 1) {
      if (bytes[i] == separator[0]) {
        return i;
      }
    }
    return -1;
  }
}
