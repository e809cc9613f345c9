package dev.forager.exec.call;

import com.google.common.math.LongMath;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Facts about the numeric types that are held in longs. */
public final class IntegralTypes {
  private IntegralTypes() {}

  /** The largest value of a whole type. */
  public static long max(TypeInfo whole) {
    return switch (((PrimitiveTypeInfo) whole).getPrimitiveCategory()) {
      case BYTE -> Byte.MAX_VALUE;
      case SHORT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  /** Whether the value is in the two's-complement range that ends at {@code max}. */
  public static boolean fits(long value, long max) {
    return value <= max && value >= ~max;
  }

  public static int scale(TypeInfo type) {
    return type instanceof DecimalTypeInfo decimal ? decimal.scale() : 0;
  }

  public static long powerOfTen(int exponent) {
    return LongMath.checkedPow(10, exponent);
  }
}
