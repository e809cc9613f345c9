package dev.forager.table.hive;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import dev.forager.plan.Target;
import dev.forager.source.ScanPlan;
import dev.forager.source.ScanPlanner;
import dev.forager.source.SourceScanner;
import dev.forager.table.hive.partition.BucketLayouts;
import dev.forager.vector.BucketHash;
import dev.forager.vector.ValueReader;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file that {@code LOAD DATA} would put into a bucketed table. Other engines trust its name
 * and its order, and would miss the rows that do not fit them.
 */
final class BucketFileCheck {
  private final Target target;
  private final Bucketing bucketing;
  private final Path file;
  private final int bucket;
  private final BucketHash hash;
  private final List<ValueReader> sortValues;
  private final List<ObjectInspector> inspectors;
  private @Nullable Object @Nullable [] previous;
  private @Nullable String fault;

  private BucketFileCheck(Target target, Bucketing bucketing, Path file) {
    List<Column> columns = target.descriptor().columns();
    this.target = target;
    this.bucketing = bucketing;
    this.file = file;
    bucket = BucketLayouts.ofFile(file.getName()).orElse(-1);
    hash =
        new BucketHash(
            bucketing.columns().stream().map(i -> columns.get(i).typeInfo()).toList(),
            bucketing.version());
    sortValues =
        bucketing.sortedBy().stream()
            .map(sort -> ValueReader.of(columns.get(sort.column()).typeInfo()))
            .toList();
    inspectors = sortValues.stream().map(ValueReader::inspector).toList();
  }

  /**
   * Refuses the file unless it is named for a bucket, and holds only that bucket's rows, in order.
   */
  static void run(Target target, Bucketing bucketing, Path file, Configuration configuration)
      throws IOException {
    BucketFileCheck check = new BucketFileCheck(target, bucketing, file);
    if (check.bucket < 0 || check.bucket >= bucketing.count()) {
      check.fault = "the file is not named for one of them, as 000000_0 is";
    } else {
      check.read(configuration);
    }
    if (check.fault != null) {
      throw new ForagerException(
          "Cannot load %s into %s: the table has %d buckets, and %s. Load it into a table without buckets, and INSERT from there."
              .formatted(
                  Printable.of(file.toString()), target.name(), bucketing.count(), check.fault));
    }
  }

  private void read(Configuration configuration) throws IOException {
    Source source =
        new Source(
            target.name(),
            target.descriptor().columns(),
            List.of(),
            List.of(new Source.Part(List.of(), target.descriptor().at(file.toString()))),
            false);
    Set<Integer> columns =
        Stream.concat(
                bucketing.columns().stream(),
                bucketing.sortedBy().stream().map(Bucketing.SortColumn::column))
            .collect(Collectors.toSet());
    ScanPlan plan = ScanPlanner.plan(List.of(source), Settings.NONE, configuration, 1);
    try (SourceScanner scanner =
        new SourceScanner(
            source,
            columns,
            Settings.NONE,
            configuration,
            this::check,
            rejects ->
                fault = "the file has lines that do not fit its columns, whose bucket is unknown",
            () -> fault != null)) {
      for (Split split : plan.tasks(0).get(0).splits()) {
        scanner.scan(split);
      }
      scanner.finish();
    }
  }

  private void check(VectorizedRowBatch batch) {
    ColumnVector[] keys =
        bucketing.columns().stream().map(i -> batch.cols[i]).toArray(ColumnVector[]::new);
    for (int i = 0; i < batch.size && fault == null; i++) {
      int row = Vectors.row(batch, i);
      int found = hash.bucket(keys, row, bucketing.count());
      if (found != bucket) {
        fault =
            "the file is named for bucket %d but holds a row of bucket %d".formatted(bucket, found);
      } else if (!sortValues.isEmpty() && !followsPrevious(batch, row)) {
        fault = "the file's rows are not in the order of its SORTED BY";
      }
    }
  }

  private boolean followsPrevious(VectorizedRowBatch batch, int row) {
    @Nullable Object[] values = new Object[sortValues.size()];
    int order = 0;
    for (int i = 0; i < values.length; i++) {
      Bucketing.SortColumn sort = bucketing.sortedBy().get(i);
      values[i] = sortValues.get(i).read(batch.cols[sort.column()], row);
      if (order == 0 && previous != null) {
        // It takes NULL for the lowest value, as a sorted table does.
        int ascending =
            ObjectInspectorUtils.compare(
                previous[i], inspectors.get(i), values[i], inspectors.get(i));
        order = sort.descending() ? -Integer.signum(ascending) : ascending;
      }
    }
    previous = values;
    return order <= 0;
  }
}
