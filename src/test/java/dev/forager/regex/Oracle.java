package dev.forager.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Holds a byte matcher equal to {@code java.util.regex} on the decoded String. */
final class Oracle {
  private final Pattern pattern;
  private final ByteMatcher matcher;

  Oracle(String regex, int flags) {
    pattern = Pattern.compile(WordBoundaries.inAnyScript(regex), flags);
    matcher = BytePattern.compile(regex, flags).matcher();
  }

  boolean usesMachine() {
    return matcher instanceof MachineMatcher;
  }

  boolean check(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    return check(bytes, 0, bytes.length);
  }

  /** Compares the whole match and every find, and tells whether the whole text matches. */
  boolean check(byte[] bytes, int start, int end) {
    String text = new String(bytes, start, end - start, UTF_8);
    int[] offsets = offsets(text, bytes, start, end);
    Matcher expected = pattern.matcher(text);
    boolean whole = matcher.matches(bytes, start, end);
    compare(whole, expected.matches(), expected, offsets, bytes, "matches");
    for (int from = 0; from <= text.length(); ) {
      boolean found = matcher.find(bytes, start, offsets[from], end);
      compare(found, expected.find(from), expected, offsets, bytes, "find from " + from);
      from = found ? Math.max(expected.end(), from + 1) : text.length() + 1;
      from += from < text.length() && Character.isLowSurrogate(text.charAt(from)) ? 1 : 0;
    }
    return whole;
  }

  private void compare(
      boolean found, boolean wanted, Matcher expected, int[] offsets, byte[] bytes, String call) {
    int edges = 2 * (expected.groupCount() + 1);
    List<Integer> actual =
        IntStream.range(0, found ? edges : 0)
            .mapToObj(i -> i % 2 == 0 ? matcher.start(i / 2) : matcher.end(i / 2))
            .toList();
    List<Integer> right =
        IntStream.range(0, wanted ? edges : 0)
            .map(i -> i % 2 == 0 ? expected.start(i / 2) : expected.end(i / 2))
            .mapToObj(index -> index < 0 ? -1 : offsets[index])
            .toList();
    if (!actual.equals(right)) {
      String line = HexFormat.of().formatHex(bytes, offsets[0], offsets[offsets.length - 1]);
      assertThat(actual)
          .as("%s of /%s/ with flags %d on %s", call, pattern, pattern.flags(), line)
          .isEqualTo(right);
    }
  }

  /** A character ends at the last offset at which the bytes so far decode to the text so far. */
  private static int[] offsets(String text, byte[] bytes, int start, int end) {
    int[] offsets = new int[text.length() + 1];
    Arrays.fill(offsets, -1);
    for (int at = start; at <= end; at++) {
      String before = new String(bytes, start, at - start, UTF_8);
      if (text.startsWith(before)) {
        offsets[before.length()] = at;
      }
    }
    for (int i = text.length() - 1; i > 0; i--) {
      offsets[i] = offsets[i] < 0 ? offsets[i + 1] : offsets[i];
    }
    return offsets;
  }
}
