package dev.forager.sink.file;

import dev.forager.exec.memory.MemoryPool;

/**
 * The sizes that one writer keeps to.
 *
 * @param openBytes memory for all its open files
 * @param waitingBytes memory for the rows of partitions that have no open file
 * @param fileBytes the length at which a file is full
 */
public record WriterLimits(long openBytes, long waitingBytes, long fileBytes) {
  /** Two HDFS blocks: few enough files for the name node, and enough for parallel readers. */
  public static final long FILE_BYTES = 256L << 20;

  public static WriterLimits forOneOf(int concurrentWriters) {
    long share = MemoryPool.forOneOf(concurrentWriters, MemoryPool.Use.WRITERS).capacity();
    long waiting = Math.min(share / 4, 64L << 20);
    return new WriterLimits(share - waiting, waiting, FILE_BYTES);
  }
}
