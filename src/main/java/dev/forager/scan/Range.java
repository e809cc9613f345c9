package dev.forager.scan;

import dev.forager.input.InputFile;
import dev.forager.input.Resume;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one file's stored bytes. Its ends need not lie between lines: the reader moves both
 * on to the next place where the file can be cut.
 *
 * @param source the position of the source in its statement
 * @param part the position of the partition in that source
 * @param resume present in an incremental load
 */
public record Range(
    int source, int part, InputFile file, long start, long end, @Nullable Resume resume)
    implements Serializable {
  /** All that is to be read of a file. */
  static Range whole(int source, int part, InputFile file, @Nullable Resume resume) {
    return new Range(source, part, file, firstByte(file, resume), file.length(), resume);
  }

  public long bytes() {
    return end - start;
  }

  Range slice(long from, long to) {
    return new Range(source, part, file, from, to, resume);
  }

  boolean isFirst() {
    return start == firstByte(file, resume);
  }

  boolean isLast() {
    return end == file.length();
  }

  boolean isWhole() {
    return isFirst() && isLast();
  }

  private static long firstByte(InputFile file, @Nullable Resume resume) {
    return resume == null || file.isCompressed() ? 0 : resume.from().bytes();
  }
}
