package dev.forager.catalog.embedded;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the cause that Derby does not tell: on a full disk it turns read-only, or just fails. */
final class DiskFaults {
  /** Derby takes its log from the disk in files of this size. */
  private static final long LOG_FILE_BYTES = 1 << 20;

  private static final String READ_ONLY = "ERROR 25505";

  private DiskFaults() {}

  /** The cause and its remedy, if the warehouse's disk explains the failure. */
  static Optional<String> explain(Throwable failure, Path warehouse) {
    String trace = Throwables.getStackTraceAsString(failure);
    if (trace.contains("No space left on device") || isFull(warehouse)) {
      return Optional.of("the warehouse's disk is full. Free some space there, and try again");
    }
    return trace.contains(READ_ONLY)
        ? Optional.of(
            "nothing can be written in its folder .metastore. Check the permissions, and the disk's space and quota")
        : Optional.empty();
  }

  private static boolean isFull(Path folder) {
    try {
      return Files.getFileStore(folder).getUsableSpace() < LOG_FILE_BYTES;
    } catch (IOException e) {
      return false;
    }
  }
}
