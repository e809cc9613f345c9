package dev.forager.format.convert;

/** Small tests on ASCII text in {@code bytes[start, end)}. */
public final class Spellings {
  private Spellings() {}

  /** Whether the text is one of the ways that logs say "no value": nothing, -, \N or null. */
  public static boolean meansNull(byte[] bytes, int start, int end) {
    return switch (end - start) {
      case 0 -> true;
      case 1 -> bytes[start] == '-';
      case 2 -> bytes[start] == '\\' && bytes[start + 1] == 'N';
      default -> isWord(bytes, start, end, "null");
    };
  }

  /** Whether the text is this word of lower-case letters, in any case. */
  static boolean isWord(byte[] bytes, int start, int end, String word) {
    if (end - start != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if ((bytes[start + i] | 0x20) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }

  static boolean isSpace(byte value) {
    return value == ' ' || value == '\t' || value == '\r' || value == '\n';
  }

  static int skipDigits(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  static int skipSign(byte[] bytes, int start, int end) {
    return start < end && (bytes[start] == '-' || bytes[start] == '+') ? start + 1 : start;
  }

  /** Whether the text is a decimal number, with an optional sign, point and exponent. */
  static boolean isNumber(byte[] bytes, int start, int end) {
    int first = skipSign(bytes, start, end);
    int at = skipDigits(bytes, first, end);
    int digits = at - first;
    if (at < end && bytes[at] == '.') {
      int fraction = at + 1;
      at = skipDigits(bytes, fraction, end);
      digits += at - fraction;
    }
    if (digits == 0 || at == end) {
      return digits > 0;
    }
    int exponent = skipSign(bytes, at + 1, end);
    return (bytes[at] | 0x20) == 'e' && exponent < end && skipDigits(bytes, exponent, end) == end;
  }
}
