package dev.forager.source.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Source;
import dev.forager.source.account.LineCounter;
import dev.forager.source.file.FileRange;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table that has no native parser, such as Parquet or Avro, through its own InputFormat and
 * SerDe. A record has no bytes of its own to keep as a reject, so a bad one fails the load.
 */
final class SerDeReader implements SplitReader<FileRange> {
  /** One column that is read. Without a field in the SerDe's rows, it is NULL. */
  private record ReadColumn(ColumnVector vector, StructField field, ValueWriter writer) {}

  private final HadoopRecords records;
  private final BatchBuilder rows;
  private final LineCounter counter;
  private final boolean lenient;
  private final byte[] comment;
  private final AbstractSerDe serde;
  private final StructObjectInspector inspector;
  private final List<ReadColumn> targets = new ArrayList<>();
  private final List<ColumnVector> missing = new ArrayList<>();

  SerDeReader(
      Source source,
      Descriptor descriptor,
      TextLayout layout,
      HadoopRecords records,
      BatchBuilder rows,
      LineCounter counter) {
    this.records = records;
    this.rows = rows;
    this.counter = counter;
    this.lenient = layout.lenient();
    this.comment = layout.commentPrefix().getBytes(UTF_8);
    this.serde = records.instantiate(descriptor.serde(), AbstractSerDe.class);
    try {
      records.properties().putIfAbsent("name", source.name().toString());
      serde.initialize(records.job(), records.properties(), null);
      inspector = (StructObjectInspector) serde.getObjectInspector();
      bind(source.columns());
    } catch (SerDeException | RuntimeException | LinkageError e) {
      throw new ForagerException(
          String.format(
              "Cannot read %s with %s: %s",
              source.name(), descriptor.serde(), Printable.of(e.toString())),
          e);
    }
  }

  private void bind(List<Column> columns) {
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    for (int i = 0; i < rows.vectors().length; i++) {
      ColumnVector vector = rows.vectors()[i];
      if (vector != null && i < fields.size()) {
        StructField field = fields.get(i);
        ValueWriter writer =
            ValueWriter.of(columns.get(i).typeInfo(), field.getFieldObjectInspector());
        targets.add(new ReadColumn(vector, field, writer));
      } else if (vector != null) {
        missing.add(vector);
      }
    }
  }

  @Override
  public long read(FileRange range) throws IOException {
    long count = records.read(range, (value, offset, number) -> load(range, value, number));
    rows.flush();
    return count;
  }

  private boolean load(FileRange range, Writable value, long number) throws IOException {
    if (value instanceof Text line && isSkipped(line)) {
      counter.skip();
      return true;
    }
    try {
      fill(serde.deserialize(value), rows.row());
    } catch (SerDeException | RuntimeException | LinkageError e) {
      String from = range.isFirst() ? "" : " after byte " + range.start();
      throw LibraryCall.failure(
          range.file(), "at record " + number + from + " with " + serde.getClass().getName(), e);
    }
    rows.add(1);
    return !rows.hasEnough();
  }

  private boolean isSkipped(Text line) {
    return line.getLength() == 0
        ? !lenient
        : comment.length > 0
            && ByteSearch.startsWith(line.getBytes(), 0, line.getLength(), comment);
  }

  private void fill(@Nullable Object record, int row) throws SerDeException {
    if (record == null && !lenient) {
      throw new SerDeException("the SerDe gave no row for it");
    }
    for (ReadColumn target : targets) {
      Object value = record == null ? null : inspector.getStructFieldData(record, target.field());
      target.writer().write(value, target.vector(), row);
    }
    for (ColumnVector vector : missing) {
      Vectors.setNull(vector, row);
    }
  }
}
