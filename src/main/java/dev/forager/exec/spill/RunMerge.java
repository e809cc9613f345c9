package dev.forager.exec.spill;

import dev.forager.bytes.Buffer;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The rows of several sorted runs as one. Of equal rows, those of an earlier run come first. */
final class RunMerge implements RowCursor {
  private final SpillFile file;
  private final PriorityQueue<SortedRun> waiting = new PriorityQueue<>(RunMerge::compare);
  private @Nullable SortedRun current;

  RunMerge(SpillFile file, List<Long> chains) {
    this.file = file;
    for (int i = 0; i < chains.size(); i++) {
      SortedRun run = new SortedRun(i, chains.get(i));
      if (run.advance()) {
        waiting.add(run);
      }
    }
  }

  @Override
  public @Nullable PackedRow next() {
    if (current == null || !current.advance()) {
      current = waiting.poll();
    } else if (!waiting.isEmpty() && compare(waiting.element(), current) < 0) {
      // Logs are nearly in order, so most rows come from the same run as the one before.
      waiting.add(current);
      current = waiting.poll();
    }
    return current == null ? null : current.row;
  }

  private static int compare(SortedRun one, SortedRun other) {
    int order = one.row.compareKeys(other.row);
    return order != 0 ? order : Integer.compare(one.number, other.number);
  }

  private final class SortedRun {
    final int number;
    final PackedRow row = new PackedRow();
    private final Iterator<SpillFile.Chunk> chunks;
    private final Buffer block = new Buffer();

    SortedRun(int number, long chain) {
      this.number = number;
      this.chunks = file.chunks(chain).iterator();
    }

    boolean advance() {
      if (row.end() < block.length()) {
        row.point(block.array(), row.end());
      } else if (chunks.hasNext()) {
        file.read(chunks.next(), block);
        row.point(block.array(), 0);
      } else {
        return false;
      }
      return true;
    }
  }
}
