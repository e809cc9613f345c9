package dev.forager.source.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.format.FieldParser;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.account.LineCounter;
import dev.forager.storage.PartitionNames;
import dev.forager.vector.BatchSink;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * The batch that one partition's rows are gathered in. Readers fill the stored columns; partition
 * values, the file's name and columns that the partition lacks are repeating vectors.
 */
final class BatchBuilder {
  private final VectorizedRowBatch batch;
  private final @Nullable ColumnVector[] stored;
  private final @Nullable BytesColumnVector fileName;
  private final BatchSink sink;
  private final BooleanSupplier satisfied;
  private final LineCounter counter;

  private int size;
  private boolean enough;

  /** The first {@code storedColumns} columns, read or not, come from the files. */
  BatchBuilder(ScanRequest request, Source.Part part, int storedColumns) {
    this.sink = request.rows();
    this.satisfied = request.satisfied();
    this.counter = request.counter();
    Source source = request.source();
    List<Column> columns = source.scannedColumns();
    batch = new VectorizedRowBatch(columns.size(), Vectors.BATCH_ROWS);
    stored = new ColumnVector[storedColumns];
    int firstKey = source.columns().size();
    int last = columns.size() - 1;
    for (int column : request.columnsRead()) {
      ColumnVector vector = Vectors.create(columns.get(column).typeInfo());
      batch.cols[column] = vector;
      if (column < Math.min(firstKey, storedColumns)) {
        stored[column] = vector;
        continue;
      }
      vector.isRepeating = true;
      if (column < firstKey) {
        FieldParser.setNull(vector, 0);
      } else if (column < last) {
        setKey(source, columns.get(column), part.values().get(column - firstKey), vector);
      }
    }
    fileName = (BytesColumnVector) batch.cols[last];
  }

  private static void setKey(Source source, Column key, String value, ColumnVector vector) {
    if (value.equals(PartitionNames.DEFAULT_VALUE)) {
      FieldParser.setNull(vector, 0);
      return;
    }
    byte[] bytes = value.getBytes(UTF_8);
    FieldParser parser = ScalarParsers.of(Settings.NONE).scalar(key.name(), key.typeInfo(), vector);
    if (parser.parse(bytes, 0, bytes.length, 0) != null) {
      throw new ForagerException(
          String.format(
              "Cannot read the partition %s=%s of %s: its value is not of type %s. Drop the"
                  + " partition.",
              key.name(), Printable.of(value), source.name(), key.type()));
    }
  }

  /** A vector for each stored column, or null for one that is not read. */
  @Nullable ColumnVector[] vectors() {
    return stored;
  }

  void begin(String input) {
    if (fileName != null) {
      byte[] bytes = input.getBytes(UTF_8);
      fileName.setRef(0, bytes, 0, bytes.length);
    }
  }

  /** The row to fill next. */
  int row() {
    return size;
  }

  /** Keeps the rows that were just filled. */
  void add(int rows) throws IOException {
    size += rows;
    if (size == Vectors.BATCH_ROWS) {
      flush();
    }
  }

  /** Passes the rows on. After this, nothing points into the reader's buffers. */
  void flush() throws IOException {
    if (size > 0) {
      counter.parse(size);
      batch.size = size;
      size = 0;
      sink.accept(batch);
      enough = satisfied.getAsBoolean();
    }
    for (ColumnVector vector : stored) {
      if (vector != null) {
        vector.reset();
      }
    }
  }

  /** Whether the query needs no more rows. */
  boolean hasEnough() {
    return enough;
  }
}
