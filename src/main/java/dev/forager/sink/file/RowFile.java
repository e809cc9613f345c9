package dev.forager.sink.file;

import dev.forager.vector.RowSelection;
import java.io.IOException;

/** A file that is being written. */
public interface RowFile {
  /** Takes the rows that a file cannot hold so that they read back the same. */
  @FunctionalInterface
  interface RefusedRows {
    void add(RowSelection rows, int position, String reason) throws IOException;
  }

  /** Returns how many of the rows were written and not refused. */
  int write(RowSelection rows) throws IOException;

  /** About how long the file would be if it were finished now. */
  long length() throws IOException;

  /** The memory that {@link #flush()} would give back. */
  default long bufferedBytes() {
    return 0;
  }

  default void flush() throws IOException {}

  /** Completes the file, and returns Hive's {@code rawDataSize} statistic for it. */
  long finish() throws IOException;

  /** Lets go of the file, in whatever state it is. */
  void abandon() throws IOException;
}
