package dev.forager.format.pattern;

import com.google.common.collect.Lists;
import dev.forager.error.Printable;
import dev.forager.format.row.Excerpt;
import dev.forager.regex.ByteMatcher;
import dev.forager.regex.BytePattern;
import dev.forager.regex.MatchBudgetException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Says why a line does not match. Asking only how far the match could still go is not enough: after
 * a {@code .*} that is always the end of the line. So the regex is tried a group at a time.
 */
final class Mismatch {
  /** The end of a group with its quantifier. A lazy group would take nothing if the regex ended. */
  private static final Pattern GROUP_END = Pattern.compile("(?<![*+]\\?)\\)(?:[?*+]|\\{[\\d,]*})*");

  private final String regex;
  private final int flags;
  private final List<String> columns;

  Mismatch(String regex, int flags, List<String> columns) {
    this.regex = regex;
    this.flags = flags;
    this.columns = columns;
  }

  /** The account of a line that {@code whole}, the regex's own matcher, has refused. */
  String explain(ByteMatcher whole, byte[] bytes, int start, int end) {
    int stopped = whole.stoppedAt(bytes, start, end);
    int matched = matchEnd(regex, bytes, start, end);
    if (matched > start && matched < end && (stopped == matched || stopped == end)) {
      return "the regex ends, but text is left over " + Excerpt.place(bytes, start, matched, end);
    }
    if (stopped < end) {
      return "the match stopped " + Excerpt.place(bytes, start, stopped, end);
    }
    List<Integer> cuts = GROUP_END.matcher(regex).results().map(MatchResult::end).toList();
    for (int cut : Lists.reverse(cuts)) {
      BytePattern rest = compile(regex.substring(cut));
      int reached = rest == null ? -1 : matchEnd(regex.substring(0, cut), bytes, start, end);
      if (rest != null && reached >= 0) {
        int at = rest.matcher().stoppedAt(bytes, reached, end);
        return at < end
            ? "the match stopped " + Excerpt.place(bytes, start, at, end)
            : endsEarly(columns.size() - rest.groupCount());
      }
    }
    return endsEarly(0);
  }

  private String endsEarly(int filled) {
    String place =
        filled > 0
            ? "in or just after column " + Printable.of(columns.get(filled - 1))
            : "before its first column is complete";
    return "the line ends " + place + ": it is cut short, or a field is missing";
  }

  /** Where a match that begins with the line ends, or -1. */
  private int matchEnd(String beginning, byte[] bytes, int start, int end) {
    BytePattern pattern = compile(beginning) == null ? null : compile("\\A(?:" + beginning + ")");
    if (pattern == null) {
      return -1;
    }
    ByteMatcher matcher = pattern.matcher();
    try {
      return matcher.find(bytes, start, start, end) ? matcher.end(0) : -1;
    } catch (MatchBudgetException e) {
      return -1;
    }
  }

  /** Null for a part that was cut inside a group or a class. */
  private @Nullable BytePattern compile(String part) {
    try {
      return BytePattern.compile(part, flags);
    } catch (PatternSyntaxException e) {
      return null;
    }
  }
}
