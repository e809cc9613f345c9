package dev.forager.source.file;

import dev.forager.plan.Split;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one file's stored bytes. Its ends need not lie between lines: the reader moves both
 * on to the next place where the file can be cut.
 *
 * @param resume present in an incremental load
 */
public record FileRange(
    int source, int part, InputFile file, long start, long end, @Nullable Resume resume)
    implements Split {
  /** All that is to be read of a file. */
  public static FileRange whole(int source, int part, InputFile file, @Nullable Resume resume) {
    return new FileRange(source, part, file, firstByte(file, resume), file.length(), resume);
  }

  @Override
  public String input() {
    return file.path();
  }

  @Override
  public long bytes() {
    return end - start;
  }

  @Override
  public FileRange slice(long from, long to) {
    return new FileRange(source, part, file, from, to, resume);
  }

  public boolean isFirst() {
    return start == firstByte(file, resume);
  }

  public boolean isLast() {
    return end == file.length();
  }

  @Override
  public boolean isWhole() {
    return isFirst() && isLast();
  }

  private static long firstByte(InputFile file, @Nullable Resume resume) {
    return resume == null || file.isCompressed() ? 0 : resume.from().bytes();
  }
}
