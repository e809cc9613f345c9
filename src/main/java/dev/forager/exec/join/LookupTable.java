package dev.forager.exec.join;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteTable;
import dev.forager.exec.spill.Blocks;
import dev.forager.exec.spill.PackedRow;
import java.util.Arrays;

/** The right side of a join, in memory. The rows of each key are chained in the order they came. */
final class LookupTable {
  static final int NONE = -1;

  private final ByteTable keys = new ByteTable();
  private final Buffer rows = new Buffer();
  private final PackedRow view = new PackedRow();
  private int[] firstOfKey = new int[0];
  private int[] lastOfKey = new int[0];
  private int[] nextOfRow = new int[0];
  private int[] startOfRow = new int[0];
  private int size;

  void addBlock(byte[] block) {
    int start = rows.length();
    Blocks.decompress(block, rows);
    for (; start < rows.length(); start = view.end()) {
      view.point(rows.array(), start);
      chain(start);
    }
  }

  private void chain(int start) {
    if (size == nextOfRow.length) {
      int room = size + size / 2 + 64;
      firstOfKey = Arrays.copyOf(firstOfKey, room);
      lastOfKey = Arrays.copyOf(lastOfKey, room);
      nextOfRow = Arrays.copyOf(nextOfRow, room);
      startOfRow = Arrays.copyOf(startOfRow, room);
    }
    int next = keys.size();
    int key = keys.add(view.bytes(), view.keyStart(), view.keyLength());
    if (key == next) {
      firstOfKey[key] = size;
    } else {
      nextOfRow[lastOfKey[key]] = size;
    }
    lastOfKey[key] = size;
    nextOfRow[size] = NONE;
    startOfRow[size++] = start;
  }

  long memory() {
    return keys.memory() + rows.length() + 4L * Integer.BYTES * nextOfRow.length;
  }

  /** The number of the first row with this key, or {@link #NONE}. */
  int first(PackedRow key) {
    int number = keys.find(key.bytes(), key.keyStart(), key.keyLength());
    return number == ByteTable.ABSENT ? NONE : firstOfKey[number];
  }

  int next(int row) {
    return nextOfRow[row];
  }

  /** It lasts until the next call. */
  PackedRow row(int number) {
    view.point(rows.array(), startOfRow[number]);
    return view;
  }
}
