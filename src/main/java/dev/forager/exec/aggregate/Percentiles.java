package dev.forager.exec.aggregate;

import static java.util.Objects.requireNonNull;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.spill.KeyBytes;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowCursor;
import dev.forager.exec.spill.RowSorter;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.IDecimalColumnVector;
import org.jspecify.annotations.Nullable;

/** The exact percentiles, which need all of a group's values in order. Those may lie on disk. */
final class Percentiles implements Accumulator {
  /** A value in the sorter, with its place in the index. */
  private static final int VALUE_BYTES = 40;

  private final PercentileCall call;

  /** Each row has a group and a value as its key, and how often the value came. */
  private final RowSorter sorter;

  private final ColumnVector value;
  private final Buffer packed = new Buffer();
  private final PackedRow view = new PackedRow();
  private final ByteReader reader = new ByteReader();
  private long[] counts = new long[0];
  private long rows;
  private @Nullable RowCursor sorted;

  Percentiles(PercentileCall call, LongSupplier memory) {
    this.call = call;
    sorter = new RowSorter(memory);
    value = Vectors.create(call.valueType());
  }

  @Override
  public void start(int group) {
    if (group == 0) {
      clear();
    }
    counts = Accumulators.withRoom(counts, group);
    counts[group] = 0;
  }

  @Override
  public void add(int group, ColumnVector[] arguments, int row) {
    if (!Vectors.isNull(arguments[call.valueIndex()], row)) {
      packed.clear();
      packed.writeWhole(group);
      int groupLength = packed.length();
      KeyBytes.write(arguments[call.valueIndex()], row, packed);
      keep(group, groupLength, 1);
    }
  }

  @Override
  public void mergeState(int group, ByteReader in) {
    for (long count = in.readWhole(); count > 0; count = in.readWhole()) {
      int length = in.readLength();
      packed.clear();
      packed.writeWhole(group);
      packed.write(in.array(), in.position(), length);
      in.skip(length);
      keep(group, packed.length() - length, count);
    }
  }

  private void keep(int group, int groupLength, long count) {
    int keyLength = packed.length();
    packed.writeWhole(count);
    view.point(packed.array(), 0, groupLength, keyLength, packed.length());
    sorter.add(view);
    counts[group] += count;
    rows++;
    sorted = null;
  }

  @Override
  public void writeState(int group, Buffer out) {
    long left = counts[group];
    PackedRow row = left == 0 ? null : first(group);
    while (row != null) {
      view.copyKey(row, packed);
      long repeats = 0;
      while (row != null && row.hasKeyOf(view)) {
        repeats += countOf(row);
        row = repeats < left ? next() : null;
      }
      left -= repeats;
      out.writeWhole(repeats);
      out.writeLength(view.keyLength() - view.groupLength());
      out.writeRange(view.bytes(), view.groupLength(), view.keyLength());
    }
    out.writeWhole(0);
  }

  @Override
  public void writeResult(int group, ColumnVector out, int outRow) {
    long total = counts[group];
    if (total == 0) {
      Vectors.setNull(out, outRow);
      return;
    }
    long[] ranks = call.ranks(total);
    double[] found = new double[ranks.length];
    long seen = 0;
    int open = 0;
    for (PackedRow row = first(group); row != null; row = seen < total ? next() : null) {
      seen += countOf(row);
      for (; open < ranks.length && ranks[open] < seen; open++) {
        found[open] = valueOf(row);
      }
    }
    call.write(total, rank -> found[Arrays.binarySearch(ranks, rank)], out, outRow);
  }

  /** Groups are read whole, and in their order. A frame's one group may be read again. */
  private PackedRow first(int group) {
    if (sorted == null || group == 0) {
      sorted = sorter.sorted();
    }
    return next();
  }

  private PackedRow next() {
    return requireNonNull(requireNonNull(sorted).next());
  }

  private long countOf(PackedRow row) {
    reader.point(row.bytes(), row.keyEnd());
    return reader.readWhole();
  }

  private double valueOf(PackedRow row) {
    reader.point(row.bytes(), row.keyStart() + row.groupLength());
    KeyBytes.read(reader, value, 0);
    if (value instanceof IDecimalColumnVector) {
      return Cells.decimal(value, 0).doubleValue();
    }
    return value instanceof DoubleColumnVector
        ? Cells.real(value, 0)
        : (double) Cells.whole(value, 0);
  }

  @Override
  public boolean keepsValues() {
    return true;
  }

  @Override
  public long extraBytes() {
    return rows * VALUE_BYTES;
  }

  @Override
  public void clear() {
    sorter.clear();
    sorted = null;
    rows = 0;
  }
}
