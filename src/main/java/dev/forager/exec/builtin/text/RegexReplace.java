package dev.forager.exec.builtin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.kernel.Cells;
import dev.forager.regex.ByteMatcher;
import dev.forager.regex.BytePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** {@code regexp_replace} with a constant pattern and replacement. */
public final class RegexReplace implements TextFunction {
  private static final int NO_GROUP = -1;

  /** Of a replacement: some text, then perhaps an escaped character or a group of one digit. */
  private static final Pattern PART =
      Pattern.compile("(?s)([^\\\\$]*)(?:\\\\(.)|\\$(\\d)(?!\\d)|\\z)");

  private static final class Part {
    final byte[] text;
    final int group;

    Part(Matcher part) {
      text = (part.group(1) + Objects.toString(part.group(2), "")).getBytes(UTF_8);
      group = part.group(3) == null ? NO_GROUP : Integer.parseInt(part.group(3));
    }
  }

  private final ByteMatcher matcher;
  private final Part[] replacement;
  private final Buffer result = new Buffer();

  private RegexReplace(BytePattern pattern, List<Part> replacement) {
    this.matcher = pattern.matcher();
    this.replacement = replacement.toArray(Part[]::new);
  }

  public static @Nullable TextFunction of(KernelCall call) {
    String regex = Regexes.repeatable(call);
    String replacement = call.text(2);
    if (regex == null || replacement == null) {
      return null;
    }
    BytePattern pattern = BytePattern.compile(regex, 0);
    List<Part> parts = new ArrayList<>();
    Matcher part = PART.matcher(replacement);
    for (int at = 0; at < replacement.length(); at = part.end()) {
      if (!part.region(at, replacement.length()).lookingAt()) {
        return null;
      }
      parts.add(new Part(part));
    }
    boolean groupsExist = parts.stream().allMatch(each -> each.group <= pattern.groupCount());
    return groupsExist ? new RegexReplace(pattern, parts) : null;
  }

  @Override
  public boolean applyTo(byte[] bytes, int start, int end, ColumnVector out, int row) {
    result.clear();
    int copied = start;
    for (int from = start; from <= end && matcher.find(bytes, start, from, end); ) {
      result.writeRange(bytes, copied, matcher.start(0));
      appendReplacement(bytes);
      copied = matcher.end(0);
      from = copied;
      if (matcher.start(0) == copied) {
        // After an empty match Java moves on by one UTF-16 unit, which is one byte only in ASCII.
        if (copied < end && bytes[copied] < 0) {
          return false;
        }
        from++;
      }
    }
    result.writeRange(bytes, copied, end);
    Cells.setText(out, row, result);
    return true;
  }

  private void appendReplacement(byte[] bytes) {
    for (Part part : replacement) {
      result.write(part.text);
      if (part.group != NO_GROUP && matcher.start(part.group) >= 0) {
        result.writeRange(bytes, matcher.start(part.group), matcher.end(part.group));
      }
    }
  }
}
