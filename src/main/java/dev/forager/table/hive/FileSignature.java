package dev.forager.table.hive;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** The kinds of file that a table holds, each known by its first and last bytes. */
enum FileSignature {
  ORC("ORC", "OrcInputFormat", "ORC.*ORC."),
  PARQUET("Parquet", "ParquetInputFormat", "PAR1.*PAR1"),
  AVRO("Avro", "AvroContainerInputFormat", "Obj\\x01.*"),
  SEQUENCE("SequenceFile", "SequenceFileInputFormat", "SEQ[\\x01-\\x06].*"),
  TEXT("text", "org.apache.hadoop.mapred.TextInputFormat", ".*"),
  /** That of a user's own InputFormat, which may take anything. */
  OTHER("other", "", ".*");

  private static final int MARK_LENGTH = 4;
  private static final String GZIP_MARK = "\u001f\u008b\b";

  private final String title;
  private final String inputFormat;
  private final String marks;

  FileSignature(String title, String inputFormat, String marks) {
    this.title = title;
    this.inputFormat = inputFormat;
    this.marks = marks;
  }

  static FileSignature of(Descriptor descriptor) {
    return Arrays.stream(values())
        .filter(format -> descriptor.inputFormat().endsWith(format.inputFormat))
        .findFirst()
        .orElseThrow();
  }

  boolean describesItself() {
    return this == ORC || this == PARQUET || this == AVRO;
  }

  /** Refuses a file that the table would fail on, or misread. */
  static void check(FileSystem files, FileStatus file, Target target) throws IOException {
    FileSignature wanted = of(target.descriptor());
    if (wanted == OTHER || file.getLen() == 0) {
      return;
    }
    String ends = ends(files, file);
    FileSignature found =
        Arrays.stream(values())
            .filter(format -> Pattern.compile(format.marks, Pattern.DOTALL).matcher(ends).matches())
            .findFirst()
            .orElseThrow();
    String failure =
        "Cannot load " + Printable.of(file.getPath().toString()) + " into " + target.name() + ": ";
    if (found != wanted) {
      throw new ForagerException(
          failure
              + "the table holds %s files, and this is %s. LOAD DATA does not convert: make a table for the file, and INSERT from that."
                  .formatted(wanted.title, found == TEXT ? "not a whole one" : found.title));
    }
    if (wanted == TEXT && ends.startsWith(GZIP_MARK) && !file.getPath().getName().endsWith(".gz")) {
      throw new ForagerException(
          failure + "it is gzip, and would be read as text. Rename it so that it ends in .gz.");
    }
  }

  private static String ends(FileSystem files, FileStatus file) throws IOException {
    int length = (int) Math.min(MARK_LENGTH, file.getLen());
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
