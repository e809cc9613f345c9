package dev.forager.source.file;

import java.io.Serializable;

/** The checksum of a file's first bytes, to look it up by. The length is a power of two. */
public record Head(int length, long checksum) implements Serializable {
  public static final Head NONE = new Head(0, 0);

  /** Whether the file has 4 KiB or more, which two files seldom share by chance. */
  public boolean isFull() {
    return length == FileContent.HEAD_BYTES;
  }
}
