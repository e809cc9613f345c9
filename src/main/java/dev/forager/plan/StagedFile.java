package dev.forager.plan;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished file that waits for the commit. Its name is unique, and it keeps it in the table.
 *
 * @param partition the values of all partition keys as the metastore holds them; empty if none
 * @param bucket counted from 0, or {@link #NO_BUCKET}
 * @param rank null unless the load is sorted
 */
public record StagedFile(
    String path,
    List<String> partition,
    int bucket,
    @Nullable Rank rank,
    long rows,
    long bytes,
    long rawDataSize)
    implements Serializable {
  public static final int NO_BUCKET = -1;

  /** Where a file of a sorted load stands among the others. */
  public record Rank(int task, int file) implements Comparable<Rank>, Serializable {
    public Rank plus(int files) {
      return new Rank(task, file + files);
    }

    @Override
    public int compareTo(Rank other) {
      return Comparator.comparingInt(Rank::task).thenComparingInt(Rank::file).compare(this, other);
    }
  }

  public StagedFile {
    partition = List.copyOf(partition);
  }

  /** A file that has no bucket, and no place in an order. */
  public StagedFile(String path, List<String> partition, long rows, long bytes, long rawDataSize) {
    this(path, partition, NO_BUCKET, null, rows, bytes, rawDataSize);
  }
}
