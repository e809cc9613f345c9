package dev.forager.sink;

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

  /** The rest of the heap is for readers, look-up tables, the runner and the collector's slack. */
  private static final double HEAP_SHARE = 0.4;

  public static WriterLimits forOneOf(int concurrentWriters) {
    long share = (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE / concurrentWriters);
    long waiting = Math.min(share / 4, 64L << 20);
    return new WriterLimits(share - waiting, waiting, FILE_BYTES);
  }
}
