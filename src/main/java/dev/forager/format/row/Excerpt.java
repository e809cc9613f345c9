package dev.forager.format.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.Printable;

/** Shows a place in a line. */
public final class Excerpt {
  private static final int BYTES_SHOWN = 32;

  private Excerpt() {}

  /** Words that follow "stopped", such as {@code at character 9, before "abc"}. */
  public static String place(byte[] bytes, int start, int at, int end) {
    if (at >= end) {
      return "at the end of the line";
    }
    String before = new String(bytes, start, at - start, UTF_8);
    int to = Math.min(end, at + BYTES_SHOWN);
    while (to < end && to > at && (bytes[to] & 0xC0) == 0x80) {
      to--;
    }
    return "at character "
        + (before.codePointCount(0, before.length()) + 1)
        + ", before: "
        + Printable.of(new String(bytes, at, to - at, UTF_8))
        + (to < end ? "..." : "");
  }
}
