package dev.forager.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.bytes.Utf8;

/** A test of a place in the text, which consumes nothing. */
interface Assertion {
  boolean holds(byte[] bytes, int start, int at, int end);

  enum Anchor implements Assertion {
    START,
    END,
    /** {@code $}: the end, or before a line terminator that ends the text. */
    LAST_LINE_END;

    @Override
    public boolean holds(byte[] bytes, int start, int at, int end) {
      return switch (this) {
        case START -> at == start;
        case END -> at == end;
        case LAST_LINE_END -> at == end || isLastTerminator(bytes, start, at, end);
      };
    }

    private static boolean isLastTerminator(byte[] bytes, int start, int at, int end) {
      if (bytes[at] == '\r' && at + 2 == end) {
        return bytes[at + 1] == '\n';
      }
      int decoded = Utf8.decode(bytes, at, end);
      boolean insideCrLf = bytes[at] == '\n' && at > start && bytes[at - 1] == '\r';
      return at + Utf8.length(decoded) == end
          && CharClass.endsLine(Utf8.codePoint(decoded))
          && !insideCrLf;
    }
  }

  record WordBoundary(boolean negated) implements Assertion {
    @Override
    public boolean holds(byte[] bytes, int start, int at, int end) {
      boolean before = at > start && isWord(bytes[at - 1]);
      boolean after = at < end && isWord(bytes[at]);
      return (before != after) != negated;
    }

    private static boolean isWord(byte value) {
      if (value < 0) {
        // The JDK knows which other letters and marks count.
        throw new LeftToJdk();
      }
      return value == '_' || Character.isLetterOrDigit(value);
    }
  }

  static Assertion after(String ascii, boolean negated) {
    byte[] text = ascii.getBytes(UTF_8);
    return (bytes, start, at, end) ->
        (at - start >= text.length && ByteSearch.startsWith(bytes, at - text.length, at, text))
            != negated;
  }
}
