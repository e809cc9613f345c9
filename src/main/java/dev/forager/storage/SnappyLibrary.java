package dev.forager.storage;

import static org.xerial.snappy.SnappyLoader.KEY_SNAPPY_TEMPDIR;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.forager.error.ForagerException;
import java.io.File;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/**
 * Loads Snappy's native library, which Beam, Hadoop, Parquet and Avro use too. Left to itself,
 * snappy-java keeps its unpacked copy until a clean exit, and prints a stack trace if it cannot
 * make one. zstd-jni deletes its copy at once, and lz4-java clears old ones itself.
 */
public final class SnappyLibrary {
  /** The library takes about 300 KB on Linux. */
  private static final long ROOM_BYTES = 1 << 20;

  private static final Supplier<Boolean> LOADED = Suppliers.memoize(SnappyLibrary::unpack);

  private SnappyLibrary() {}

  /** Call this before anything that may use Snappy. Only the first call that succeeds does work. */
  public static void load() {
    boolean unused = LOADED.get();
  }

  private static boolean unpack() {
    File folder =
        new File(System.getProperty(KEY_SNAPPY_TEMPDIR, System.getProperty("java.io.tmpdir")));
    if (!(folder.isDirectory() || folder.mkdirs()) || !folder.canWrite()) {
      throw cannotUse(folder, "it cannot be written", null);
    }
    // A file system that does not tell its size says 0.
    if (folder.getUsableSpace() < ROOM_BYTES && folder.getTotalSpace() > 0) {
      throw cannotUse(folder, "its disk is full", null);
    }
    try {
      // This loads the library before it deletes the file, and what is loaded needs no file.
      Snappy.cleanUp();
      return true;
    } catch (LinkageError | SnappyError e) {
      throw cannotUse(
          folder,
          "programs may not run from it (" + Throwables.getRootCause(e).getMessage() + ")",
          e);
    }
  }

  private static ForagerException cannotUse(File folder, String reason, @Nullable Throwable cause) {
    return new ForagerException(
        "Cannot unpack Snappy's library into the temporary folder %s: %s.\nName another folder with -Djava.io.tmpdir in JAVA_OPTS."
            .formatted(folder, reason),
        cause);
  }
}
