package dev.forager.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON numbers as Hive shows them in a string column. */
final class JsonNumbers {
  /** Any number of 15 digits survives a trip through a double. */
  private static final int MAX_PLAIN_LENGTH = 16;

  /** Java prints a double with an exponent from ten million up, and below a thousandth. */
  private static final int MAX_WHOLE_DIGITS = 7;

  private static final byte[] TINY = "0.000".getBytes(UTF_8);

  /** A longer exponent could overflow a BigDecimal's scale. */
  private static final Pattern HUGE_EXPONENT = Pattern.compile("[eE][-+]?0*[1-9][0-9]{6}");

  private JsonNumbers() {}

  /** The number without trailing zeros; null if its exponent is beyond any column's range. */
  static @Nullable BigDecimal exact(String number) {
    return HUGE_EXPONENT.matcher(number).find()
        ? null
        : new BigDecimal(number).stripTrailingZeros();
  }

  /** Appends the number as Java prints its value, or as written if that would change the value. */
  static void append(byte[] bytes, int start, int end, JsonToken token, Buffer out) {
    if (token == JsonToken.VALUE_NUMBER_INT) {
      boolean minusZero = end - start == 2 && bytes[start] == '-' && bytes[start + 1] == '0';
      out.writeRange(bytes, minusZero ? start + 1 : start, end);
    } else if (isAsPrinted(bytes, start, end)) {
      out.writeRange(bytes, start, end);
    } else {
      byte[] printed = printed(new String(bytes, start, end - start, UTF_8)).getBytes(UTF_8);
      out.writeRange(printed, 0, printed.length);
    }
  }

  private static boolean isAsPrinted(byte[] bytes, int start, int end) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = ByteSearch.indexOf(bytes, first, end, (byte) '.');
    return end - first <= MAX_PLAIN_LENGTH
        && ByteSearch.indexOf(bytes, first, end, (byte) 'e', (byte) 'E') < 0
        && point - first <= MAX_WHOLE_DIGITS
        && (bytes[end - 1] != '0' || point == end - 2)
        && !ByteSearch.startsWith(bytes, first, end, TINY);
  }

  private static String printed(String written) {
    BigDecimal number = exact(written);
    double value = Double.parseDouble(written);
    boolean survives =
        number != null
            && Double.isFinite(value)
            && BigDecimal.valueOf(value).compareTo(number) == 0;
    return survives ? Double.toString(value) : written;
  }
}
