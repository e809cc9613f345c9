package dev.forager.exec.builtin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.kernel.Cells;
import dev.forager.regex.ByteMatcher;
import dev.forager.regex.BytePattern;
import dev.forager.vector.Vectors;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.jspecify.annotations.Nullable;

/** {@code split} with a constant pattern. The pieces point into the text. */
public final class SplitFunction implements TextFunction {
  /** A regex that matches just one text: plain characters, and punctuation that is escaped. */
  private static final Pattern LITERAL =
      Pattern.compile("(?:[^\\\\.\\[\\]{}()*+?^$|]|\\\\\\p{Punct}){1,64}");

  private final byte[] literal;
  private final @Nullable ByteMatcher matcher;
  private int separatorStart;
  private int separatorEnd;

  private SplitFunction(String regex) {
    literal = regex.replaceAll("\\\\(.)", "$1").getBytes(UTF_8);
    matcher = LITERAL.matcher(regex).matches() ? null : BytePattern.compile(regex, 0).matcher();
  }

  public static @Nullable TextFunction of(KernelCall call) {
    String regex = Regexes.repeatable(call);
    return regex == null ? null : new SplitFunction(regex);
  }

  @Override
  public boolean applyTo(byte[] bytes, int start, int end, ColumnVector out, int row) {
    ListColumnVector list = (ListColumnVector) out;
    int next = list.childCount;
    int from = start;
    for (; findSeparator(bytes, start, from, end); from = separatorEnd) {
      if (separatorStart == separatorEnd) {
        return false;
      }
      setPiece(list, next++, bytes, from, separatorStart);
    }
    setPiece(list, next++, bytes, from, end);
    Vectors.addElements(list, row, next - list.childCount);
    return true;
  }

  private boolean findSeparator(byte[] bytes, int start, int from, int end) {
    if (matcher == null) {
      separatorStart =
          literal.length == 1
              ? ByteSearch.indexOf(bytes, from, end, literal[0])
              : ByteSearch.indexOf(bytes, from, end, literal);
      separatorEnd = separatorStart + literal.length;
      return separatorStart >= 0;
    }
    if (!matcher.find(bytes, start, from, end)) {
      return false;
    }
    separatorStart = matcher.start(0);
    separatorEnd = matcher.end(0);
    return true;
  }

  private static void setPiece(ListColumnVector list, int at, byte[] bytes, int start, int end) {
    Vectors.reserve(list.child, at + 1);
    Cells.setSlice(list.child, at, bytes, start, end);
  }
}
