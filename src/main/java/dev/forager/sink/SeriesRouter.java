package dev.forager.sink;

import dev.forager.bytes.ByteTable;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.sink.file.FileSeries;
import dev.forager.vector.BucketHash;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** Finds each row's {@link FileSeries}. They are numbered from 0 in the order first seen. */
final class SeriesRouter {
  private record Hashing(Bucketing bucketing, BucketHash hash) {}

  private final PartitionRouter partitions;
  private final @Nullable Hashing hashing;

  /** The position of the column that {@link Target#marksOverwrites} speaks of, or -1. */
  private final int markColumn;

  private final BitSet overwritten = new BitSet();
  private final List<FileSeries> buckets = new ArrayList<>();
  private final ByteTable numbers = new ByteTable();
  private final ByteBuffer pair = ByteBuffer.allocate(2 * Integer.BYTES);

  SeriesRouter(Target target, Settings settings) {
    partitions = new PartitionRouter(target, settings);
    markColumn =
        target.marksOverwrites()
            ? target.descriptor().columns().size() + target.dynamicKeys().size()
            : -1;
    Bucketing bucketing = target.bucketing();
    List<Column> columns = target.descriptor().columns();
    hashing =
        bucketing == null
            ? null
            : new Hashing(
                bucketing,
                new BucketHash(
                    bucketing.columns().stream().map(i -> columns.get(i).typeInfo()).toList(),
                    bucketing.version()));
  }

  FileSeries series(int number) {
    return hashing == null
        ? new FileSeries(partitions.values(number), StagedFile.NO_BUCKET)
        : buckets.get(number);
  }

  /** Sets {@code result[i]} to the number of the i-th row's series. */
  void route(RowSelection rows, int[] result) {
    partitions.route(rows, result);
    if (markColumn >= 0) {
      LongColumnVector marks = (LongColumnVector) rows.column(markColumn);
      for (int i = 0; i < rows.count(); i++) {
        if (marks.vector[Vectors.slot(marks, rows.position(i))] != 0) {
          overwritten.set(result[i]);
        }
      }
    }
    if (hashing == null) {
      return;
    }
    ColumnVector[] keys =
        hashing.bucketing.columns().stream().map(rows::column).toArray(ColumnVector[]::new);
    for (int i = 0; i < rows.count(); i++) {
      result[i] =
          number(result[i], hashing.hash.bucket(keys, rows.position(i), hashing.bucketing.count()));
    }
  }

  /** The partitions of the rows that were marked as an overwrite's. */
  Set<List<String>> overwritten() {
    return overwritten.stream().mapToObj(partitions::values).collect(Collectors.toSet());
  }

  private int number(int partition, int bucket) {
    pair.putInt(0, partition).putInt(Integer.BYTES, bucket);
    int number = numbers.add(pair.array(), 0, pair.capacity());
    if (number == buckets.size()) {
      buckets.add(new FileSeries(partitions.values(partition), bucket));
    }
    return number;
  }
}
