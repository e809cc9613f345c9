package dev.forager.exec.window;

import dev.forager.bytes.Buffer;
import dev.forager.exec.spill.PackedRow;

/** Where the row at hand stands in its partition. Rows with equal keys are peers. */
final class CurrentRow {
  private final WindowRows rows;
  private final PackedRow view = new PackedRow();
  private final PackedRow key = new PackedRow();
  private final Buffer keyBytes = new Buffer();

  long number;
  long partitionStart;
  long partitionEnd;
  private long peersStart;
  private long peersEnd;
  private long denseRank;

  CurrentRow(WindowRows rows) {
    this.rows = rows;
  }

  void startPartition(long start, long end) {
    partitionStart = start;
    partitionEnd = end;
    peersEnd = start;
    denseRank = 0;
  }

  long peersStart() {
    findPeers();
    return peersStart;
  }

  long peersEnd() {
    findPeers();
    return peersEnd;
  }

  long denseRank() {
    findPeers();
    return denseRank;
  }

  /** Only on demand, since most functions never ask. */
  private void findPeers() {
    while (peersEnd <= number) {
      peersStart = peersEnd++;
      denseRank++;
      if (peersEnd < partitionEnd) {
        key.copyKey(keyOf(peersStart), keyBytes);
        while (peersEnd < partitionEnd && keyOf(peersEnd).hasKeyOf(key)) {
          peersEnd++;
        }
      }
    }
  }

  private PackedRow keyOf(long row) {
    WindowRows.Page page = rows.pageOf(row);
    return page.rows.key(page.position(row), view);
  }
}
