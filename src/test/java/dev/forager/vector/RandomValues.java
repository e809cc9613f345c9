package dev.forager.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.hive.serde2.typeinfo.VarcharTypeInfo;

/** Seeded values of any type, as the Java objects of Hive's standard inspectors. */
public final class RandomValues {
  private static final String[] WORDS = {
    "", "a", " 12", "-7", "1.5", "中文😀", "a\tb", "Ab c ", "%_"
  };
  private static final long[] EDGES = {0, 1, -1, 2, 127, Integer.MAX_VALUE, Long.MIN_VALUE};

  private final Random random;

  public RandomValues(long seed) {
    random = new Random(seed);
  }

  public static ObjectInspector inspector(TypeInfo type) {
    return TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type);
  }

  /** A value, which is null one time in six. */
  public Object next(TypeInfo type) {
    return random.nextInt(6) == 0 ? null : present(type);
  }

  private Object present(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return Stream.generate(() -> next(list.getListElementTypeInfo()))
          .limit(random.nextInt(6))
          .toList();
    }
    if (type instanceof MapTypeInfo map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int i = random.nextInt(4); i > 0; i--) {
        entries.put(present(map.getMapKeyTypeInfo()), next(map.getMapValueTypeInfo()));
      }
      return entries;
    }
    if (type instanceof StructTypeInfo struct) {
      return struct.getAllStructFieldTypeInfos().stream().map(this::next).toList();
    }
    long whole =
        random.nextBoolean()
            ? EDGES[random.nextInt(EDGES.length)]
            : random.nextLong() >> random.nextInt(64);
    String word = WORDS[random.nextInt(WORDS.length)];
    return switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case BOOLEAN -> Boolean.valueOf(random.nextBoolean());
      case BYTE -> Byte.valueOf((byte) whole);
      case SHORT -> Short.valueOf((short) whole);
      case INT -> Integer.valueOf((int) whole);
      case LONG -> Long.valueOf(whole);
      case FLOAT -> Float.valueOf(whole / 10f);
      case DOUBLE -> Double.valueOf(whole / 10d);
      case DECIMAL -> HiveDecimal.create(BigInteger.valueOf(whole % 100_000), 2);
      case STRING -> word;
      case VARCHAR -> new HiveVarchar(word, ((VarcharTypeInfo) type).getLength());
      case CHAR -> new HiveChar(word, ((CharTypeInfo) type).getLength());
      case BINARY -> word.getBytes(UTF_8);
      case DATE -> Date.ofEpochDay((int) (whole % 500_000));
      case TIMESTAMP ->
          Timestamp.ofEpochSecond(whole % 40_000_000_000L, random.nextInt(3) * 123_456_789);
      case INTERVAL_YEAR_MONTH -> new HiveIntervalYearMonth((int) (whole % 1000));
      case INTERVAL_DAY_TIME -> new HiveIntervalDayTime(whole % 1_000_000, 0);
      default -> null;
    };
  }
}
