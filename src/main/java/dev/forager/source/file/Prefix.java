package dev.forager.source.file;

import java.io.Serializable;

/**
 * A file's first bytes, after decompression.
 *
 * @param midLine whether they end inside a line
 */
public record Prefix(long bytes, long checksum, long lineEnds, boolean midLine)
    implements Serializable {
  public static final Prefix EMPTY = new Prefix(0, 0, 0, false);

  public Prefix plus(Extent extent) {
    long length = extent.end() - extent.start();
    return new Prefix(
        bytes + length,
        Checksum.join(checksum, extent.checksum(), length),
        lineEnds + extent.lineEnds(),
        length == 0 ? midLine : extent.midLine());
  }

  public Prefix withMidLine(boolean inside) {
    return new Prefix(bytes, checksum, lineEnds, inside);
  }
}
