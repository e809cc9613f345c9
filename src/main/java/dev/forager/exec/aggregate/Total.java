package dev.forager.exec.aggregate;

import dev.forager.error.ForagerException;
import dev.forager.vector.Vectors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.IDecimalColumnVector;

/** What is made of a sum and a count. */
enum Total {
  SUM,
  MEAN;

  /** Sets a row to the exact result, rounded to its type, and fails if the type cannot hold it. */
  void write(BigDecimal sum, long count, ColumnVector out, int row) {
    if (out instanceof IDecimalColumnVector decimals) {
      int digits =
          out instanceof DecimalColumnVector wide
              ? wide.scale
              : ((Decimal64ColumnVector) out).scale;
      HiveDecimal result =
          HiveDecimal.create(
              sum.divide(
                  BigDecimal.valueOf(this == SUM ? 1 : count), digits, RoundingMode.HALF_UP));
      if (result != null) {
        decimals.set(row, result);
      }
      if (result == null || Vectors.isNull(out, row)) {
        throw new ForagerException(
            "Cannot compute sum: %s does not fit in its decimal type. Cast the argument to double."
                .formatted(sum.toPlainString()));
      }
    } else {
      throw new ForagerException(
          "Cannot compute sum: %s does not fit in a bigint. Cast the argument to decimal(38,0)."
              .formatted(sum));
    }
  }
}
