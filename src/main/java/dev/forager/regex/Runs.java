package dev.forager.regex;

import dev.forager.bytes.ByteSearch;
import dev.forager.bytes.Utf8;

/** Finds the places where a run of a class may end. Each method gives -1 if there is none. */
final class Runs {
  private Runs() {}

  /** The end of the fewest characters that the run must take. */
  static int shortest(Instruction run, byte[] bytes, int from, int end) {
    int at = from;
    for (int i = 0; i < run.min && at >= 0; i++) {
      at = run.chars.skipOne(bytes, at, end);
    }
    return at;
  }

  static int longest(Instruction run, byte[] bytes, int from, int end) {
    if (run.countsBytes) {
      int at = run.chars.skipAll(bytes, from, from + Math.min(run.max, end - from));
      return at - from >= run.min ? at : -1;
    }
    int at = shortest(run, bytes, from, end);
    if (at >= 0 && run.max == Term.UNBOUNDED) {
      return run.chars.skipAll(bytes, at, end);
    }
    for (int i = run.min; i < run.max && at >= 0; i++) {
      int after = run.chars.skipOne(bytes, at, end);
      if (after < 0) {
        break;
      }
      at = after;
    }
    return at;
  }

  /** The last place from {@code lowest} to {@code highest} where {@code next} might match. */
  static int lastExit(Instruction next, byte[] bytes, int start, int lowest, int highest, int end) {
    if (next.opener < 0) {
      for (int at = highest; at >= lowest; at--) {
        if (next.mightMatchAt(bytes, at, end) && Utf8.isBoundary(bytes, start, at, end)) {
          return at;
        }
      }
      return -1;
    }
    // From the end of the text, leave the rest of the pattern the separators that it needs.
    int count = highest == end ? Math.max(next.openersNeeded, 1) : 1;
    byte opener = (byte) next.opener;
    int at = ByteSearch.lastIndexOf(bytes, lowest, Math.min(highest + 1, end), opener, count);
    while (at >= 0 && !next.literalIsAt(bytes, at, end)) {
      at = ByteSearch.lastIndexOf(bytes, lowest, at, opener, 1);
    }
    return at;
  }

  /** The first place from {@code from} on that the run reaches and where its next might match. */
  static int firstExit(Instruction run, byte[] bytes, int from, int end) {
    Instruction next = run.next;
    int at = from;
    while (at >= 0 && !next.mightMatchAt(bytes, at, end)) {
      at = run.chars.skipOne(bytes, at, end);
      if (at >= 0 && next.opener >= 0) {
        int opener = ByteSearch.indexOf(bytes, at, end, (byte) next.opener);
        at = opener >= 0 && run.chars.skipAll(bytes, at, opener) == opener ? opener : -1;
      }
    }
    return at;
  }
}
