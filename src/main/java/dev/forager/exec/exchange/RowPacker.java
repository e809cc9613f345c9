package dev.forager.exec.exchange;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import dev.forager.bytes.Buffer;
import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.spill.KeyBytes;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowBytes;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.stage.Packing;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Packs the rows of a batch, one at a time. */
public final class RowPacker {
  private final Packing packing;
  private final List<Kernel> keys;
  private final boolean[] descending;
  private final boolean[] nullsFirst;
  private final Buffer bytes = new Buffer();
  private final PackedRow packed = new PackedRow();
  private List<Kernel> payload = List.of();
  private ColumnVector[] keyVectors = new ColumnVector[0];
  private ColumnVector[] payloadVectors = new ColumnVector[0];
  private int groupLength;
  private int keyLength;

  /** A packer of keys alone, until it is told what to {@link #carry}. */
  public RowPacker(Packing packing, InputColumns input, ExpressionCompiler compiler) {
    this.packing = packing;
    keys = packing.keys().stream().map(key -> compiler.typed(key.value(), input)).toList();
    descending = Booleans.toArray(Lists.transform(packing.keys(), SortKey::descending));
    nullsFirst = Booleans.toArray(Lists.transform(packing.keys(), SortKey::nullsFirst));
  }

  /** From now on, each row holds these columns. */
  public void carry(Collection<Integer> columns, InputColumns input) {
    payload =
        new PackedLayout(packing.carrying(columns)).payload.stream().map(input::kernel).toList();
  }

  /** Computes what these rows of the current batch will need. */
  public void evaluate(Positions rows) {
    keyVectors = Kernel.evaluateAll(keys, rows);
    payloadVectors = Kernel.evaluateAll(payload, rows);
  }

  /** Whether a glance shows that two rows have the same key. It misses some that do. */
  public boolean seemsToRepeat(int row, int other) {
    for (ColumnVector key : keyVectors) {
      if (!key.isRepeating && !Cells.areIdentical(key, row, other)) {
        return false;
      }
    }
    return true;
  }

  /** The row's key, which lasts until the next call. */
  public PackedRow key(int row) {
    bytes.clear();
    groupLength = 0;
    for (int i = 0; i < keyVectors.length; i++) {
      KeyBytes.write(keyVectors[i], row, descending[i], nullsFirst[i], bytes);
      if (i < packing.groupKeys()) {
        groupLength = bytes.length();
      }
    }
    keyLength = bytes.length();
    packed.point(bytes.array(), 0, groupLength, keyLength, keyLength);
    return packed;
  }

  /** The whole row, which lasts until the next call. */
  public PackedRow pack(int row) {
    key(row);
    for (ColumnVector vector : payloadVectors) {
      RowBytes.write(vector, row, bytes);
    }
    packed.point(bytes.array(), 0, groupLength, keyLength, bytes.length());
    return packed;
  }
}
