package dev.forager.table.hive;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.format.registry.FileFormat;
import dev.forager.plan.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** Tells by a file's first and last bytes whether it is of the kind that a table holds. */
final class FileSignature {

  private static final String GZIP_MARK = "\u001f\u008b\b";

  private FileSignature() {}

  /** Refuses a file that the table would fail on, or misread. */
  static void check(FileSystem files, FileStatus file, Target target) throws IOException {
    FileFormat wanted = FileFormat.expectedBy(target.descriptor().inputFormat());
    if (wanted == FileFormat.OTHER || file.getLen() == 0) {
      return;
    }
    String ends = ends(files, file);
    FileFormat found = FileFormat.ofEnds(ends);
    String failure =
        "Cannot load " + Printable.of(file.getPath().toString()) + " into " + target.name() + ": ";
    if (found != wanted) {
      throw new ForagerException(
          failure
              + "the table holds %s files, and this is %s. LOAD DATA does not convert: make a table for the file, and INSERT from that."
                  .formatted(
                      wanted.title(),
                      found == FileFormat.TEXT ? "not a whole one" : found.title()));
    }
    if (wanted == FileFormat.TEXT
        && ends.startsWith(GZIP_MARK)
        && !file.getPath().getName().endsWith(".gz")) {
      throw new ForagerException(
          failure + "it is gzip, and would be read as text. Rename it so that it ends in .gz.");
    }
  }

  private static String ends(FileSystem files, FileStatus file) throws IOException {
    int length = (int) Math.min(FileFormat.END_BYTES, file.getLen());
    byte[] ends = new byte[2 * length];
    try (FSDataInputStream in = files.open(file.getPath())) {
      in.readFully(0, ends, 0, length);
      // The two ends of a very short file would be the same bytes.
      if (file.getLen() >= ends.length) {
        in.readFully(file.getLen() - length, ends, length, length);
      }
    }
    return new String(ends, StandardCharsets.ISO_8859_1);
  }
}
