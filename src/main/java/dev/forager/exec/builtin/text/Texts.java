package dev.forager.exec.builtin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.NullAware;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** The plain string functions. Lengths and positions count code points. */
public final class Texts {
  private Texts() {}

  public static int compare(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
    BytesColumnVector one = (BytesColumnVector) left;
    BytesColumnVector other = (BytesColumnVector) right;
    int i = Vectors.slot(one, leftRow);
    int j = Vectors.slot(other, rightRow);
    return Arrays.compareUnsigned(
        one.vector[i],
        one.start[i],
        one.start[i] + one.length[i],
        other.vector[j],
        other.start[j],
        other.start[j] + other.length[j]);
  }

  /** Maps the ASCII letters from one case to the other, given by its first letter. */
  public static @Nullable TextFunction shiftCase(KernelCall call, char from, char to) {
    if (!call.takes(TypeKind.STRING)) {
      return null;
    }
    return (bytes, start, end, out, row) -> {
      if (!ByteSearch.isAscii(bytes, start, end)) {
        return false;
      }
      BytesColumnVector texts = (BytesColumnVector) out;
      texts.setVal(row, bytes, start, end - start);
      byte[] copy = texts.vector[row];
      for (int i = texts.start[row], stop = i + end - start; i < stop; i++) {
        if (copy[i] >= from && copy[i] <= from + ('z' - 'a')) {
          copy[i] = (byte) (copy[i] - from + to);
        }
      }
      return true;
    };
  }

  public static @Nullable TextFunction length(KernelCall call) {
    if (!call.takes(TypeKind.STRING)) {
      return null;
    }
    return (bytes, start, end, out, row) -> {
      Cells.setWhole(out, row, countCharacters(bytes, start, end));
      return true;
    };
  }

  public static @Nullable TextFunction trim(KernelCall call) {
    if (!call.takes(TypeKind.STRING)) {
      return null;
    }
    return (bytes, start, end, out, row) -> {
      int from = start;
      int to = end;
      while (from < to && bytes[from] == ' ') {
        from++;
      }
      while (from < to && bytes[to - 1] == ' ') {
        to--;
      }
      Cells.setSlice(out, row, bytes, from, to);
      return true;
    };
  }

  public static @Nullable TextFunction position(KernelCall call) {
    String constant = call.text(1);
    if (constant == null || constant.isEmpty() || call.kind(0) != TypeKind.STRING) {
      return null;
    }
    byte[] wanted = constant.getBytes(UTF_8);
    return (bytes, start, end, out, row) -> {
      int at = ByteSearch.indexOf(bytes, start, end, wanted);
      Cells.setWhole(out, row, at < 0 ? 0 : countCharacters(bytes, start, at) + 1);
      return true;
    };
  }

  public static @Nullable TextFunction replace(KernelCall call) {
    String from = call.text(1);
    String to = call.text(2);
    if (from == null || to == null || from.isEmpty() || call.kind(0) != TypeKind.STRING) {
      return null;
    }
    byte[] wanted = from.getBytes(UTF_8);
    byte[] replacement = to.getBytes(UTF_8);
    Buffer text = new Buffer();
    return (bytes, start, end, out, row) -> {
      text.clear();
      int copied = start;
      for (int at;
          (at = ByteSearch.indexOf(bytes, copied, end, wanted)) >= 0;
          copied = at + wanted.length) {
        text.writeRange(bytes, copied, at);
        text.write(replacement);
      }
      text.writeRange(bytes, copied, end);
      Cells.setText(out, row, text);
      return true;
    };
  }

  /** Whole numbers may stand among the strings. */
  public static @Nullable RowFunction concat(KernelCall call) {
    if (!call.takesOnly(TypeKind.STRING, TypeKind.WHOLE)) {
      return null;
    }
    Buffer text = new Buffer();
    return (arguments, row, out) -> {
      text.clear();
      for (ColumnVector argument : arguments) {
        Cells.writeText(argument, row, text);
      }
      Cells.setText(out, row, text);
      return true;
    };
  }

  public static @Nullable NullAware concatWithSeparator(KernelCall call) {
    String constant = call.text(0);
    if (constant == null || !call.takesOnly(TypeKind.STRING)) {
      return null;
    }
    byte[] separator = constant.getBytes(UTF_8);
    Buffer text = new Buffer();
    return (arguments, row, out) -> {
      text.clear();
      boolean first = true;
      for (int i = 1; i < arguments.length; i++) {
        if (!Vectors.isNull(arguments[i], row)) {
          text.writeRange(separator, 0, first ? 0 : separator.length);
          Cells.writeText(arguments[i], row, text);
          first = false;
        }
      }
      Cells.setText(out, row, text);
      return true;
    };
  }

  public static @Nullable RowFunction substring(KernelCall call) {
    return call.takes(TypeKind.STRING, TypeKind.WHOLE)
            || call.takes(TypeKind.STRING, TypeKind.WHOLE, TypeKind.WHOLE)
        ? Texts::substring
        : null;
  }

  private static boolean substring(ColumnVector[] arguments, int row, ColumnVector out) {
    long position = Cells.whole(arguments[1], row);
    long count = arguments.length > 2 ? Cells.whole(arguments[2], row) : Integer.MAX_VALUE;
    if (position != (int) position || count != (int) count) {
      return false;
    }
    BytesColumnVector texts = (BytesColumnVector) arguments[0];
    int slot = Vectors.slot(texts, row);
    byte[] bytes = texts.vector[slot];
    int start = texts.start[slot];
    int end = start + texts.length[slot];
    long skipped =
        position < 0 ? countCharacters(bytes, start, end) + position : Math.max(position - 1, 0);
    int from = skipped < 0 ? end : advance(bytes, start, end, skipped);
    Cells.setSlice(out, row, bytes, from, advance(bytes, from, end, count));
    return true;
  }

  static int advance(byte[] bytes, int start, int end, long characters) {
    if (characters >= end - start) {
      return end;
    }
    int at = start;
    for (long i = 0; i < characters && at < end; i++) {
      do {
        at++;
      } while (at < end && isContinuation(bytes[at]));
    }
    return at;
  }

  private static int countCharacters(byte[] bytes, int start, int end) {
    int count = 0;
    for (int i = start; i < end; i++) {
      count += isContinuation(bytes[i]) ? 0 : 1;
    }
    return count;
  }

  private static boolean isContinuation(byte value) {
    return (value & 0xc0) == 0x80;
  }
}
