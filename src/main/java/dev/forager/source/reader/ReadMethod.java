package dev.forager.source.reader;

import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Descriptor;

/** The ways to read a table or partition. */
public enum ReadMethod {
  /** Our line reader and our parser. */
  TEXT,
  ORC,
  /** The table's own InputFormat supplies lines to our parser. */
  OWN_INPUT_FORMAT,
  /** The table's own InputFormat and SerDe. */
  OWN_SERDE;

  public static ReadMethod of(Descriptor descriptor) {
    TableFormat format = new TableFormat(descriptor);
    return switch (format.input()) {
      case ORC -> ORC;
      case TEXT, LZO_TEXT -> format.hasParser() ? TEXT : OWN_SERDE;
      case PARQUET, AVRO, SEQUENCE, RCFILE, OTHER ->
          format.hasParser() ? OWN_INPUT_FORMAT : OWN_SERDE;
    };
  }
}
