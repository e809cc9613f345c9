package dev.forager.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.Column;
import dev.forager.sink.TestLoad;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BucketHashTest {
  private static final int BUCKETS = 1_000_003;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void eachTypeAloneAndAllTogetherGoWhereHivePutsThem(int version) {
    TestLoad load = new TestLoad(folder, TestLoad.EVERY_TYPE);
    VectorizedRowBatch batch = load.batches(load.randomRows(1, 1000)).getFirst();
    List<TypeInfo> types = load.columns.stream().map(Column::typeInfo).toList();

    for (int i = 0; i < types.size(); i++) {
      assertSameAsHive(
          List.of(types.get(i)), new ColumnVector[] {batch.cols[i]}, batch.size, version);
    }
    assertSameAsHive(types, batch.cols, batch.size, version);
    for (ColumnVector vector : batch.cols) {
      vector.isRepeating = true;
    }
    assertSameAsHive(types, batch.cols, batch.size, version);
  }

  @SuppressWarnings("deprecation") // Hive marks version 1 so, and still writes it.
  private static void assertSameAsHive(
      List<TypeInfo> types, ColumnVector[] keys, int rows, int version) {
    BucketHash hash = new BucketHash(types, version);
    List<ValueReader> readers = types.stream().map(ValueReader::of).toList();
    ObjectInspector[] inspectors =
        readers.stream().map(ValueReader::inspector).toArray(ObjectInspector[]::new);
    for (int row = 0; row < rows; row++) {
      int at = row;
      Object[] values =
          IntStream.range(0, keys.length).mapToObj(i -> readers.get(i).read(keys[i], at)).toArray();
      assertThat(hash.bucket(keys, row, BUCKETS))
          .as("%s, row %d", types, row)
          .isEqualTo(
              version == 1
                  ? ObjectInspectorUtils.getBucketNumberOld(values, inspectors, BUCKETS)
                  : ObjectInspectorUtils.getBucketNumber(values, inspectors, BUCKETS));
    }
  }
}
