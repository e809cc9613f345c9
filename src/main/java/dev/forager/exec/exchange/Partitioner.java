package dev.forager.exec.exchange;

import com.google.common.base.Suppliers;
import dev.forager.bytes.ByteHash;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the partitions of an exchange's rows. It gives the same answers in every task. */
interface Partitioner {
  ByteHash HASH = new ByteHash(0x2545F4914F6CDD1DL, 0x6A09E667F3BCC909L);

  /** Called before the rows of each batch. */
  default void evaluate(Positions rows) {}

  /** The partition of the batch's row at this position. */
  int partitionOf(PackedRow packed, int row);

  static Partitioner byGroup(int partitions) {
    return partitions == 1
        ? (packed, row) -> 0
        : (packed, row) ->
            spread(HASH.of(packed.bytes(), packed.keyStart(), packed.groupLength()), partitions);
  }

  /** A group's partitions lie evenly apart, and so in different tasks. */
  static Partitioner nearGroup(int partitions, int ways) {
    Partitioner groups = byGroup(partitions);
    return (packed, row) -> {
      int rest = packed.keyStart() + packed.groupLength();
      int way = spread(HASH.of(packed.bytes(), rest, packed.keyEnd() - rest), ways);
      return (groups.partitionOf(packed, row) + way * partitions / ways) % partitions;
    };
  }

  private static int spread(int hash, int partitions) {
    return (int) ((Integer.toUnsignedLong(hash) * partitions) >>> Integer.SIZE);
  }

  /** By the group that another packer makes of the same row. */
  static Partitioner byValues(RowPacker values, int partitions) {
    Partitioner groups = byGroup(partitions);
    return new Partitioner() {
      @Override
      public void evaluate(Positions rows) {
        values.evaluate(rows);
      }

      @Override
      public int partitionOf(PackedRow packed, int row) {
        return groups.partitionOf(values.key(row), row);
      }
    };
  }

  /** By stretches that hold equal parts of a sample of the keys. */
  static Partitioner byRange(Transport transport, int sample, int partitions) {
    Supplier<byte[][]> bounds = Suppliers.memoize(() -> bounds(transport, sample, partitions));
    return (packed, row) -> {
      byte[][] sorted = bounds.get();
      int low = 0;
      for (int high = sorted.length; low < high; ) {
        int middle = (low + high) >>> 1;
        byte[] bound = sorted[middle];
        if (Arrays.compareUnsigned(
                packed.bytes(), packed.keyStart(), packed.keyEnd(), bound, 0, bound.length)
            < 0) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      return low;
    };
  }

  private static byte[][] bounds(Transport transport, int sample, int partitions) {
    List<byte[]> keys = new ArrayList<>();
    transport.receive(
        sample,
        0,
        block -> {
          RowCursor rows = RowCursor.of(block);
          for (PackedRow row = rows.next(); row != null; row = rows.next()) {
            keys.add(Arrays.copyOfRange(row.bytes(), row.keyStart(), row.keyEnd()));
          }
        });
    keys.sort(Arrays::compareUnsigned);
    return IntStream.range(1, keys.isEmpty() ? 1 : partitions)
        .mapToObj(i -> keys.get((int) ((long) i * keys.size() / partitions)))
        .toArray(byte[][]::new);
  }
}
