package dev.forager.regex;

import dev.forager.bytes.ByteSearch;
import dev.forager.bytes.Utf8;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * A set of characters, and the fastest way to pass over a run of them. Membership is learnt by
 * asking the JDK, so its rules for brackets, ranges and case are not written a second time.
 */
final class CharClass {
  static final CharClass NOTHING = new CharClass(codePoint -> false, NonAscii.NONE);

  private static final int ASCII = 128;

  /** Finds whatever could make a class hold some characters past ASCII and not others. */
  private static final Pattern NAMES_NON_ASCII =
      Pattern.compile("[^\\x00-\\x7F]|\\\\(?:[pPhHvVNc]|x(?![0-7])|u(?!00[0-7])|0[23][0-7]{2})");

  private enum NonAscii {
    NONE,
    ALL,
    SOME
  }

  private enum Scan {
    EVERYTHING,
    UNTIL_ONE,
    UNTIL_EITHER,
    VISIBLE,
    TABLE
  }

  /** The bytes that can be passed without decoding. */
  private final boolean[] passes = new boolean[256];

  private final IntPredicate members;
  private final NonAscii nonAscii;
  private final Scan scan;
  private final byte firstStop;
  private final byte lastStop;

  private CharClass(IntPredicate members, NonAscii nonAscii) {
    this.members = members;
    this.nonAscii = nonAscii;
    BitSet stops = new BitSet();
    for (int value = 0; value < passes.length; value++) {
      passes[value] = value < ASCII ? members.test(value) : nonAscii == NonAscii.ALL;
      stops.set(value, !passes[value]);
    }
    firstStop = (byte) stops.nextSetBit(0);
    lastStop = (byte) (stops.length() - 1);
    scan =
        switch (stops.cardinality()) {
          case 0 -> Scan.EVERYTHING;
          case 1 -> Scan.UNTIL_ONE;
          case 2 -> Scan.UNTIL_EITHER;
          default -> stops.previousSetBit(ASCII - 1) <= ' ' ? Scan.VISIBLE : Scan.TABLE;
        };
  }

  /** The class of a regex that matches one character, such as {@code [^"]} or {@code \d}. */
  static CharClass of(String regex, int flags) {
    Pattern pattern = Pattern.compile(regex, flags);
    IntPredicate members = codePoint -> pattern.matcher(Character.toString(codePoint)).matches();
    if (regex.equals(".") && (flags & Pattern.DOTALL) == 0) {
      return new CharClass(codePoint -> !endsLine(codePoint), NonAscii.SOME);
    }
    if (NAMES_NON_ASCII.matcher(regex).find()) {
      return new CharClass(remembering(members), NonAscii.SOME);
    }
    return new CharClass(members, members.test(Utf8.REPLACEMENT) ? NonAscii.ALL : NonAscii.NONE);
  }

  static CharClass of(int codePoint, int flags) {
    return of(String.format(codePoint < ASCII ? "\\x%02x" : "\\x{%x}", codePoint), flags);
  }

  static boolean endsLine(int codePoint) {
    return codePoint == '\n' || codePoint == '\r' || codePoint == 0x85 || (codePoint | 1) == 0x2029;
  }

  private static IntPredicate remembering(IntPredicate members) {
    // Threads may race here, but all write the same answer.
    byte[] answers = new byte[Character.MIN_SUPPLEMENTARY_CODE_POINT];
    return codePoint -> {
      if (codePoint >= answers.length) {
        // Such a class may also match half of a surrogate pair.
        throw new LeftToJdk();
      }
      if (answers[codePoint] == 0) {
        answers[codePoint] = (byte) (members.test(codePoint) ? 1 : -1);
      }
      return answers[codePoint] > 0;
    };
  }

  boolean isAscii() {
    return nonAscii == NonAscii.NONE;
  }

  /** Every byte that a member might hold, malformed ones included. */
  BitSet bytes() {
    BitSet bytes = new BitSet();
    for (int value = 0; value < passes.length; value++) {
      bytes.set(value, value < ASCII ? passes[value] : !isAscii());
    }
    return bytes;
  }

  /** The end of the character at {@code at} if it is a member, else -1. */
  int skipOne(byte[] bytes, int at, int end) {
    if (at == end) {
      return -1;
    }
    if (bytes[at] >= 0 || isAscii()) {
      return passes[bytes[at] & 0xFF] ? at + 1 : -1;
    }
    int decoded = Utf8.decode(bytes, at, end);
    boolean member = nonAscii == NonAscii.ALL || members.test(Utf8.codePoint(decoded));
    return member ? at + Utf8.length(decoded) : -1;
  }

  /** The end of the run of members that begins at {@code from}. */
  int skipAll(byte[] bytes, int from, int end) {
    int stop;
    if (scan == Scan.UNTIL_ONE) {
      stop = ByteSearch.indexOf(bytes, from, end, firstStop);
    } else if (scan == Scan.UNTIL_EITHER) {
      stop = ByteSearch.indexOf(bytes, from, end, firstStop, lastStop);
    } else {
      return scan == Scan.EVERYTHING ? end : skipByTable(bytes, from, end);
    }
    return stop < 0 ? end : stop;
  }

  private int skipByTable(byte[] bytes, int from, int end) {
    int at = from;
    while (true) {
      if (scan == Scan.VISIBLE) {
        at = ByteSearch.indexOfOutside(bytes, at, end, ' ' + 1);
        if (at < 0) {
          return end;
        }
      }
      while (at < end && passes[bytes[at] & 0xFF]) {
        at++;
      }
      int after = nonAscii == NonAscii.SOME ? skipOne(bytes, at, end) : -1;
      if (after < 0) {
        return at;
      }
      at = after;
    }
  }
}
