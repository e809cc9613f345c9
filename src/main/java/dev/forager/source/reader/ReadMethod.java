package dev.forager.source.reader;

import dev.forager.format.Formats;
import dev.forager.plan.Descriptor;
import java.util.Set;

/** The ways to read a table or partition. */
public enum ReadMethod {
  /** Our line reader and our parser. */
  TEXT,
  ORC,
  /** The table's own InputFormat supplies lines to our parser. */
  OWN_INPUT_FORMAT,
  /** The table's own InputFormat and SerDe. */
  OWN_SERDE;

  private static final Set<String> TEXT_FORMATS =
      Set.of(
          "org.apache.hadoop.mapred.TextInputFormat",
          "org.apache.hadoop.mapreduce.lib.input.TextInputFormat",
          "com.hadoop.mapred.DeprecatedLzoTextInputFormat");

  public static ReadMethod of(Descriptor descriptor) {
    if (descriptor.inputFormat().equals("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat")) {
      return ORC;
    }
    if (!Formats.reads(descriptor)) {
      return OWN_SERDE;
    }
    return TEXT_FORMATS.contains(descriptor.inputFormat()) ? TEXT : OWN_INPUT_FORMAT;
  }
}
