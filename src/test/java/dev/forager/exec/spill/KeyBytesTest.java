package dev.forager.exec.spill;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.kernel.Cells;
import dev.forager.vector.RandomValues;
import dev.forager.vector.ValueReader;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.FullMapEqualComparer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyBytesTest {
  private static final int ROWS = 120;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "boolean",
        "tinyint",
        "bigint",
        "float",
        "double",
        "decimal(9,2)",
        "decimal(30,4)",
        "string",
        "varchar(20)",
        "binary",
        "date",
        "timestamp",
        "array<string>",
        "struct<a:int,b:array<double>>"
      })
  void keysSortAsHiveComparesAndReadBack(String name) {
    TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(name);
    ColumnVector values = random(type);
    ValueReader reader = ValueReader.of(type);
    ObjectInspector inspector = reader.inspector();
    ColumnVector back = Vectors.create(type);
    ByteReader in = new ByteReader();

    for (int one = 0; one < ROWS; one++) {
      Object value = reader.read(values, one);
      for (int other = 0; other < ROWS; other++) {
        int order =
            Integer.signum(
                ObjectInspectorUtils.compare(
                    value,
                    inspector,
                    reader.read(values, other),
                    inspector,
                    new FullMapEqualComparer(),
                    ObjectInspectorUtils.NullValueOption.MAXVALUE));
        assertThat(compare(key(values, one, false), key(values, other, false))).isEqualTo(order);
        assertThat(compare(key(values, one, true), key(values, other, true))).isEqualTo(-order);
      }
      in.point(key(values, one, false), 0);
      KeyBytes.read(in, back, one);
      assertThat(reader.read(back, one)).isEqualTo(value);
      assertThat(in.position()).isEqualTo(in.array().length);
    }
  }

  @Test
  void theBytesThatEndATextMayAlsoBeInIt() {
    List<String> inOrder =
        List.of("", "\0", "\0\0", "\0\1", "\1", "\1\0", "\2", "a", "a\0", "a\0b", "a\1", "ab");
    BytesColumnVector texts = (BytesColumnVector) Vectors.create(TypeInfoFactory.stringTypeInfo);
    BytesColumnVector back = (BytesColumnVector) Vectors.create(TypeInfoFactory.stringTypeInfo);
    ByteReader in = new ByteReader();

    for (int row = 0; row < inOrder.size(); row++) {
      Cells.setText(texts, row, inOrder.get(row));
      in.point(key(texts, row, false), 0);
      KeyBytes.read(in, back, row);

      assertThat(Cells.text(back, row)).isEqualTo(inOrder.get(row));
      assertThat(compare(key(texts, Math.max(0, row - 1), false), key(texts, row, false)))
          .isEqualTo(row == 0 ? 0 : -1);
    }
  }

  @Test
  void theOrderOfAMapsEntriesIsNoPartOfItsKey() {
    TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString("map<string,int>");
    ColumnVector maps = Vectors.create(type);
    ValueWriter writer = ValueWriter.of(type, RandomValues.inspector(type));
    writer.write(ImmutableMap.of("a", 1, "b", 2), maps, 0);
    writer.write(ImmutableMap.of("b", 2, "a", 1), maps, 1);
    writer.write(ImmutableMap.of("b", 1, "a", 2), maps, 2);

    assertThat(key(maps, 0, false))
        .isEqualTo(key(maps, 1, false))
        .isNotEqualTo(key(maps, 2, false));
  }

  private static ColumnVector random(TypeInfo type) {
    ColumnVector vector = Vectors.create(type);
    RandomValues values = new RandomValues(3);
    ValueWriter writer = ValueWriter.of(type, RandomValues.inspector(type));
    for (int row = 0; row < ROWS; row++) {
      writer.write(values.next(type), vector, row);
    }
    return vector;
  }

  /** NULL is the greatest value in both directions. */
  private static byte[] key(ColumnVector values, int row, boolean descending) {
    Buffer bytes = new Buffer();
    KeyBytes.write(values, row, descending, descending, bytes);
    return Arrays.copyOf(bytes.array(), bytes.length());
  }

  private static int compare(byte[] one, byte[] other) {
    return Integer.signum(Arrays.compareUnsigned(one, other));
  }
}
