package dev.forager.exec.builtin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.regex.ByteMatcher;
import dev.forager.regex.BytePattern;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** {@code LIKE} with a constant pattern: pieces of text to be found in order. */
public final class Like implements TextFunction {
  private final byte[][] pieces;

  private Like(String pattern) {
    pieces =
        Arrays.stream(pattern.split("%", -1))
            .map(text -> text.getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  public static @Nullable TextFunction of(KernelCall call) {
    String pattern = call.text(1);
    if (pattern == null || call.kind(0) != TypeKind.STRING || pattern.contains("\\")) {
      return null;
    }
    if (!pattern.contains("_")) {
      return new Like(pattern);
    }
    String regex =
        pattern
            .codePoints()
            .mapToObj(
                c -> c == '_' ? "." : c == '%' ? ".*?" : "\\x{" + Integer.toHexString(c) + "}")
            .collect(Collectors.joining());
    ByteMatcher matcher = BytePattern.compile(regex, Pattern.DOTALL).matcher();
    return (bytes, start, end, out, row) -> {
      Cells.setTruth(out, row, matcher.matches(bytes, start, end));
      return true;
    };
  }

  @Override
  public boolean applyTo(byte[] bytes, int start, int end, ColumnVector out, int row) {
    Cells.setTruth(out, row, matches(bytes, start, end));
    return true;
  }

  private boolean matches(byte[] bytes, int start, int end) {
    if (!ByteSearch.startsWith(bytes, start, end, pieces[0])) {
      return false;
    }
    int at = start + pieces[0].length;
    if (pieces.length == 1) {
      return at == end;
    }
    for (int i = 1; i < pieces.length - 1; i++) {
      at = ByteSearch.indexOf(bytes, at, end, pieces[i]);
      if (at < 0) {
        return false;
      }
      at += pieces[i].length;
    }
    byte[] last = pieces[pieces.length - 1];
    return end - last.length >= at && ByteSearch.startsWith(bytes, end - last.length, end, last);
  }
}
