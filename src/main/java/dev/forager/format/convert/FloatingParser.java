package dev.forager.format.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.forager.format.Fault;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Float and double, rounded exactly as the JDK rounds them. When the digits and the power of ten
 * are both exact in the type, one division gives the nearest value; other numbers go to Jackson's
 * fast parser.
 */
final class FloatingParser extends ScalarParser {
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17
  };
  private static final long EXACT_DOUBLE = 1L << 53;
  private static final long EXACT_FLOAT = 1L << 24;
  private static final int EXACT_FLOAT_POWER = 10;

  private final DoubleColumnVector vector;
  private final boolean single;
  private final Fault outOfRange;
  private final Digits digits = new Digits();

  FloatingParser(
      DoubleColumnVector vector, PrimitiveTypeInfo type, ScalarParsers conversions, Faults faults) {
    super(vector, conversions, faults.invalid());
    this.vector = vector;
    single = type.getTypeName().equals("float");
    outOfRange = faults.outOfRange();
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    if (!digits.read(bytes, start, end)) {
      return tolerate(bytes, start, end, row);
    }
    long value = digits.value();
    int scale = digits.scale();
    if (single ? value > EXACT_FLOAT || scale > EXACT_FLOAT_POWER : value > EXACT_DOUBLE) {
      return convert(bytes, start, end, row);
    }
    double power = POWERS_OF_TEN[scale];
    double size = single ? (float) value / (float) power : (double) value / power;
    set(row, digits.negative() ? -size : size);
    return null;
  }

  @Override
  @Nullable Fault convert(byte[] bytes, int start, int end, int row) {
    if (Spellings.isNumber(bytes, start, end)) {
      String text = new String(bytes, start, end - start, ISO_8859_1);
      double value =
          single ? NumberInput.parseFloat(text, true) : NumberInput.parseDouble(text, true);
      set(row, value);
      return Double.isInfinite(value) ? outOfRange : null;
    }
    int word = Spellings.skipSign(bytes, start, end);
    if (Spellings.isWord(bytes, word, end, "nan")) {
      set(row, Double.NaN);
    } else if (Spellings.isWord(bytes, word, end, "infinity")
        || Spellings.isWord(bytes, word, end, "inf")) {
      set(row, bytes[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
    } else {
      return invalid;
    }
    return null;
  }

  private void set(int row, double value) {
    vector.isNull[row] = false;
    vector.vector[row] = value;
  }
}
