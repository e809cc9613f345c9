package dev.forager.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.plan.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.io.BinaryComparable;

/** Rows as Hive's command line prints them: tabs, {@code NULL}, and nested values as JSON. */
public final class RowText {
  private static final byte[] NULL = "NULL".getBytes(UTF_8);

  private final List<ValueReader> readers;
  private final List<ObjectInspector> inspectors;

  public RowText(List<Column> columns) {
    readers = columns.stream().map(column -> ValueReader.of(column.typeInfo())).toList();
    inspectors = readers.stream().map(ValueReader::inspector).toList();
  }

  /** The cells at position {@code row} of the vectors; the batch's selection plays no part. */
  public List<String> cells(VectorizedRowBatch batch, int row) {
    return IntStream.range(0, readers.size())
        .mapToObj(column -> new String(cell(column, batch.cols[column], row), UTF_8))
        .toList();
  }

  /** Writes the selected rows in one call. The bytes of strings and binaries stay as they are. */
  public void print(VectorizedRowBatch batch, OutputStream out) throws IOException {
    Buffer lines = new Buffer();
    for (int i = 0; i < batch.size; i++) {
      for (int column = 0; column < readers.size(); column++) {
        if (column > 0) {
          lines.write('\t');
        }
        lines.write(cell(column, batch.cols[column], Vectors.row(batch, i)));
      }
      lines.write('\n');
    }
    out.write(lines.array(), 0, lines.length());
  }

  /** The text of one value, in UTF-8. */
  public byte[] cell(int column, ColumnVector vector, int row) {
    Object value = readers.get(column).read(vector, row);
    if (value == null) {
      return NULL;
    }
    if (value instanceof BinaryComparable bytes) {
      return Arrays.copyOf(bytes.getBytes(), bytes.getLength());
    }
    return text(value, inspectors.get(column)).getBytes(UTF_8);
  }

  private static String text(Object value, ObjectInspector inspector) {
    if (inspector instanceof HiveDecimalObjectInspector decimal) {
      return ((HiveDecimalWritable) value).toFormatString(decimal.scale());
    }
    return inspector instanceof PrimitiveObjectInspector
        ? value.toString()
        : SerDeUtils.getJSONString(value, inspector);
  }
}
