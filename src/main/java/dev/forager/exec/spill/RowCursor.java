package dev.forager.exec.spill;

import dev.forager.bytes.Buffer;
import org.jspecify.annotations.Nullable;

/** Packed rows, one after another. */
@FunctionalInterface
public interface RowCursor {
  /** The next row, which lasts until the next call; null at the end. */
  @Nullable PackedRow next();

  /** The rows of a compressed block. */
  static RowCursor of(byte[] block) {
    Buffer rows = new Buffer();
    Blocks.decompress(block, rows);
    return over(rows.array(), rows.length());
  }

  /** The rows that are stored in {@code bytes[0, length)}. */
  static RowCursor over(byte[] bytes, int length) {
    PackedRow row = new PackedRow();
    return () -> {
      if (row.end() >= length) {
        return null;
      }
      row.point(bytes, row.end());
      return row;
    };
  }
}
