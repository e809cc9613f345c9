package dev.forager.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteTable;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.exec.spill.RowBytes;
import dev.forager.plan.Column;
import dev.forager.plan.PartitionLimit;
import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import dev.forager.storage.PartitionNames;
import dev.forager.vector.RowSelection;
import dev.forager.vector.ValueReader;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Finds each row's partition. Partitions are numbered from 0 in the order first seen. */
final class PartitionRouter {

  /** The longest name that HDFS and the usual local file systems take. */
  private static final int MAX_FOLDER_BYTES = 255;

  /** The width of the metastore's column for partition names. */
  private static final int MAX_NAME_LENGTH = 767;

  private final Target target;
  private final PartitionLimit limit;
  private final int firstKey;
  private final int endKey;

  private final List<List<String>> partitions = new ArrayList<>();
  private final Map<List<String>, Integer> partitionByValues = new HashMap<>();

  // Several keys can mean one partition, such as NULL and the empty string.
  private final ByteTable keys = new ByteTable();
  private final List<Integer> partitionByKey = new ArrayList<>();

  private final Buffer key = new Buffer();
  private final boolean[] startsRun = new boolean[Vectors.BATCH_ROWS];

  PartitionRouter(Target target, Settings settings) {
    this.target = target;
    this.limit = PartitionLimit.of(settings);
    this.firstKey = target.descriptor().columns().size();
    this.endKey = firstKey + target.dynamicKeys().size();
  }

  /** The values of all of a partition's keys, static ones included. */
  List<String> values(int partition) {
    return partitions.get(partition);
  }

  /** Sets {@code result[i]} to the partition of the i-th row. */
  void route(RowSelection rows, int[] result) {
    Arrays.fill(startsRun, 0, rows.count(), false);
    startsRun[0] = true;
    for (int column = firstKey; column < endKey; column++) {
      markChanges(rows, rows.column(column));
    }
    for (int i = 0; i < rows.count(); i++) {
      result[i] = startsRun[i] ? lookUp(rows, rows.position(i)) : result[i - 1];
    }
  }

  private void markChanges(RowSelection rows, ColumnVector vector) {
    if (!vector.isRepeating) {
      for (int i = 1; i < rows.count(); i++) {
        startsRun[i] |= !isSurelySame(vector, rows.position(i - 1), rows.position(i));
      }
    }
  }

  private static boolean isSurelySame(ColumnVector vector, int a, int b) {
    if (Vectors.isNull(vector, a) || Vectors.isNull(vector, b)) {
      return vector.isNull[a] && vector.isNull[b];
    }
    if (vector instanceof BytesColumnVector text) {
      return Arrays.equals(
          text.vector[a],
          text.start[a],
          text.start[a] + text.length[a],
          text.vector[b],
          text.start[b],
          text.start[b] + text.length[b]);
    }
    return vector instanceof LongColumnVector longs && longs.vector[a] == longs.vector[b];
  }

  private int lookUp(RowSelection rows, int position) {
    key.setLength(0);
    RowBytes.write(rows, position, firstKey, endKey, key);
    int id = keys.add(key.array(), 0, key.length());
    if (id == partitionByKey.size()) {
      partitionByKey.add(partitionByValues.computeIfAbsent(spell(rows, position), this::register));
    }
    return partitionByKey.get(id);
  }

  private List<String> spell(RowSelection rows, int position) {
    List<String> values = new ArrayList<>(target.staticValues());
    int column = firstKey;
    for (Column dynamic : target.dynamicKeys()) {
      Object value = ValueReader.of(dynamic.typeInfo()).read(rows.column(column++), position);
      String text = Objects.toString(value, "");
      values.add(text.isEmpty() ? PartitionNames.DEFAULT_VALUE : text);
    }
    return List.copyOf(values);
  }

  private int register(List<String> values) {
    String name = PartitionNames.name(target.partitionKeys(), values);
    if (name.length() > MAX_NAME_LENGTH
        || Arrays.stream(name.split("/"))
            .anyMatch(folder -> folder.getBytes(UTF_8).length > MAX_FOLDER_BYTES)) {
      throw new ForagerException(
          """
          Cannot write partition %s of %s: its name is too long.
          Each key=value may take %d bytes, and all together %d characters. Check that the \
          partition columns come last in the SELECT, or shorten the value with substr().\
          """
              .formatted(shown(name), target.name(), MAX_FOLDER_BYTES, MAX_NAME_LENGTH));
    }
    limit.check(target, partitions.size() + 1, name);
    partitions.add(values);
    return partitions.size() - 1;
  }

  private static String shown(String name) {
    return Printable.of(name.length() > 80 ? name.substring(0, 80) + "..." : name);
  }
}
