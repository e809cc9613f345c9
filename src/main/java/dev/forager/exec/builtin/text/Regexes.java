package dev.forager.exec.builtin.text;

import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.plan.Settings;
import dev.forager.regex.ByteMatcher;
import dev.forager.regex.BytePattern;
import dev.forager.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** {@code rlike} and {@code regexp_extract} with constant patterns. */
public final class Regexes {
  private Regexes() {}

  /** The constant regex of a call on a string, unless one match depends on where the last ended. */
  static @Nullable String repeatable(KernelCall call) {
    String regex = call.text(1);
    return regex == null || call.kind(0) != TypeKind.STRING || regex.contains("\\G") ? null : regex;
  }

  /** In Hive the empty regex matches nothing. */
  public static @Nullable TextFunction find(KernelCall call, Settings settings) {
    String regex = repeatable(call);
    if (regex == null || regex.isEmpty() || settings.flag("hive.use.googleregex.engine", false)) {
      return null;
    }
    ByteMatcher matcher = BytePattern.compile(regex, 0).matcher();
    return (bytes, start, end, out, row) -> {
      Cells.setTruth(out, row, matcher.find(bytes, start, start, end));
      return true;
    };
  }

  public static @Nullable TextFunction extract(KernelCall call) {
    String regex = repeatable(call);
    Integer index = call.size() == 2 ? Integer.valueOf(1) : call.number(2);
    if (regex == null || index == null) {
      return null;
    }
    int group = index;
    BytePattern pattern = BytePattern.compile(regex, 0);
    if (group < 0 || group > pattern.groupCount()) {
      throw new IllegalArgumentException(
          "the regex " + regex + " has no group " + group + ". Group 0 is the whole match.");
    }
    ByteMatcher matcher = pattern.matcher();
    return (bytes, start, end, out, row) -> {
      if (!matcher.find(bytes, start, start, end)) {
        Cells.setSlice(out, row, bytes, start, start);
      } else if (matcher.start(group) < 0) {
        Vectors.setNull(out, row);
      } else {
        Cells.setSlice(out, row, bytes, matcher.start(group), matcher.end(group));
      }
      return true;
    };
  }
}
