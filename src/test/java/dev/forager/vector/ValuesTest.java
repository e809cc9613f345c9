package dev.forager.vector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.Column;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest {
  private static final int ROWS = Vectors.BATCH_ROWS;

  static Stream<TypeInfo> types() {
    return TypeInfoUtils.getTypeInfosFromTypeString(
        "void,boolean,tinyint,smallint,int,bigint,float,double,decimal(9,2),decimal(30,4),string,"
            + "varchar(4),char(4),binary,date,timestamp,interval_year_month,interval_day_time,"
            + "array<string>,map<string,array<decimal(20,2)>>,"
            + "array<struct<a:timestamp,b:array<int>,c:struct<d:decimal(9,2),e:string>>>")
        .stream();
  }

  @ParameterizedTest
  @MethodSource("types")
  void valuesSurviveWritingCopyingAndReading(TypeInfo type) {
    RandomValues values = new RandomValues(1);
    ObjectInspector inspector = RandomValues.inspector(type);
    ValueWriter writer = ValueWriter.of(type, inspector);
    ColumnVector written = Vectors.create(type);
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      Object value = values.next(type);
      writer.write(value, written, row);
      expected.add(SerDeUtils.getJSONString(value, inspector));
    }
    assertThat(json(type, written)).isEqualTo(expected);

    int[] backwards = IntStream.range(0, ROWS).map(i -> ROWS - 1 - i).toArray();
    ColumnVector shared = Vectors.create(type);
    VectorCopy.share(written, backwards, shared, IntStream.range(0, ROWS).toArray(), ROWS);
    ColumnVector owned = Vectors.create(type);
    VectorCopy.rows(shared, backwards, 0, ROWS, owned, 0);
    written.reset();
    for (int row = 0; row < ROWS; row++) {
      writer.write(values.next(type), written, row);
    }
    assertThat(json(type, owned)).isEqualTo(expected);

    owned.isRepeating = true;
    VectorCopy.range(owned, 0, ROWS, written, 0);
    assertThat(json(type, written)).containsOnly(expected.get(0));
  }

  @Test
  void printsSelectedRowsAsHiveDoes() throws IOException {
    List<Column> columns =
        Stream.of("decimal(5,2)", "float", "char(3)", "map<string,int>", "string")
            .map(type -> new Column("c", type))
            .toList();
    Object[] row = {HiveDecimal.create("1.5"), 0.1f, new HiveChar("a", 3), Map.of("k", 1), null};
    VectorizedRowBatch batch = Vectors.batch(columns);
    for (int i = 0; i < row.length; i++) {
      TypeInfo type = columns.get(i).typeInfo();
      ValueWriter.of(type, RandomValues.inspector(type)).write(row[i], batch.cols[i], 7);
    }
    batch.size = 1;
    batch.selectedInUse = true;
    batch.selected[0] = 7;
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    new RowText(columns).print(batch, out);

    assertThat(out.toString(UTF_8)).isEqualTo("1.50\t0.1\ta  \t{\"k\":1}\tNULL\n");
  }

  private static List<String> json(TypeInfo type, ColumnVector vector) {
    ValueReader reader = ValueReader.of(type);
    return IntStream.range(0, ROWS)
        .mapToObj(row -> SerDeUtils.getJSONString(reader.read(vector, row), reader.inspector()))
        .toList();
  }
}
