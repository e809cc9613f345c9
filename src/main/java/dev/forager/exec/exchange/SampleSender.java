package dev.forager.exec.exchange;

import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Downstream;
import dev.forager.exec.spill.PackedRow;
import dev.forager.plan.stage.Packing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Sends some keys of a task's first rows, from which the ranges of a sort are chosen. */
public final class SampleSender implements Downstream {
  private static final int ROWS_SEEN = 1 << 16;
  private static final int KEYS_SENT = 512;

  /** A beginning of a key divides the rows as well as the whole. */
  private static final int LONGEST_KEY = 256;

  private final RowPacker packer;
  private final Outbox outbox;
  private final List<byte[]> sample = new ArrayList<>();

  /** Seeded, so that a retry sends the same. */
  private final SplittableRandom random = new SplittableRandom(0);

  private int seen;

  public SampleSender(Packing packing, InputColumns input, Outbox outbox, TaskContext task) {
    this.packer = new RowPacker(packing, input, task.compiler());
    this.outbox = outbox;
  }

  @Override
  public void accept(Positions rows) {
    packer.evaluate(rows);
    for (int i = 0; i < rows.size(); i++, seen++) {
      int place = seen < KEYS_SENT ? seen : random.nextInt(seen + 1);
      if (place < KEYS_SENT) {
        byte[] key = beginning(packer.key(rows.get(i)));
        if (place == sample.size()) {
          sample.add(key);
        } else {
          sample.set(place, key);
        }
      }
    }
  }

  private static byte[] beginning(PackedRow key) {
    return Arrays.copyOfRange(
        key.bytes(), key.keyStart(), key.keyStart() + Math.min(key.keyLength(), LONGEST_KEY));
  }

  @Override
  public void end() {
    PackedRow row = new PackedRow();
    for (byte[] key : sample) {
      row.point(key, 0, 0, key.length, key.length);
      outbox.add(row);
    }
    outbox.flush();
  }

  @Override
  public boolean wantsRows() {
    return seen < ROWS_SEEN;
  }
}
