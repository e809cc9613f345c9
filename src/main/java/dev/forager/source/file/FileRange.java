package dev.forager.source.file;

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
public record FileRange(
    int source, int part, InputFile file, long start, long end, @Nullable Resume resume)
    implements Serializable {
  /** All that is to be read of a file. */
  public static FileRange whole(int source, int part, InputFile file, @Nullable Resume resume) {
    return new FileRange(source, part, file, firstByte(file, resume), file.length(), resume);
  }

  public long bytes() {
    return end - start;
  }

  public FileRange slice(long from, long to) {
    return new FileRange(source, part, file, from, to, resume);
  }

  public boolean isFirst() {
    return start == firstByte(file, resume);
  }

  public boolean isLast() {
    return end == file.length();
  }

  public boolean isWhole() {
    return isFirst() && isLast();
  }

  private static long firstByte(InputFile file, @Nullable Resume resume) {
    return resume == null || file.isCompressed() ? 0 : resume.from().bytes();
  }
}
