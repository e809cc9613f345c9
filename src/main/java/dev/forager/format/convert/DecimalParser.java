package dev.forager.format.convert;

import dev.forager.format.Fault;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.jspecify.annotations.Nullable;

/** Decimals, rounded half up to the column's scale as in Hive. */
final class DecimalParser extends ScalarParser {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(Digits.MAX + 1).toArray();

  private final ColumnVector vector;
  private final int precision;
  private final int scale;
  private final Fault outOfRange;
  private final Digits digits = new Digits();
  private final HiveDecimalWritable scratch = new HiveDecimalWritable();

  DecimalParser(
      ColumnVector vector, DecimalTypeInfo type, ScalarParsers conversions, Faults faults) {
    super(vector, conversions, faults.invalid());
    this.vector = vector;
    precision = type.precision();
    scale = type.scale();
    outOfRange = faults.outOfRange();
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    if (!digits.read(bytes, start, end)) {
      return tolerate(bytes, start, end, row);
    }
    if (!(vector instanceof Decimal64ColumnVector narrow)) {
      return convert(bytes, start, end, row);
    }
    long value = digits.value();
    int lacking = scale - digits.scale();
    if (lacking < 0) {
      long unit = POWERS_OF_TEN[-lacking];
      value = (value + unit / 2) / unit;
      lacking = 0;
    }
    if (value >= POWERS_OF_TEN[precision - lacking]) {
      return outOfRange;
    }
    narrow.isNull[row] = false;
    narrow.vector[row] = (digits.negative() ? -value : value) * POWERS_OF_TEN[lacking];
    return null;
  }

  @Override
  @Nullable Fault convert(byte[] bytes, int start, int end, int row) {
    if (!Spellings.isNumber(bytes, start, end)) {
      return invalid;
    }
    scratch.setFromBytes(bytes, start, end - start);
    if (!scratch.isSet() || !scratch.mutateEnforcePrecisionScale(precision, scale)) {
      return outOfRange;
    }
    vector.isNull[row] = false;
    if (vector instanceof Decimal64ColumnVector narrow) {
      narrow.vector[row] = scratch.serialize64(scale);
    } else {
      ((DecimalColumnVector) vector).vector[row].set(scratch);
    }
    return null;
  }
}
