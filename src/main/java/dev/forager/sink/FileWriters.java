package dev.forager.sink;

import dev.forager.error.UsageException;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import dev.forager.sink.file.FileWriterFactory;
import dev.forager.sink.hive.HiveFormat;
import dev.forager.sink.orc.OrcFormat;
import dev.forager.sink.text.TextFormat;
import org.apache.hadoop.conf.Configuration;

/** Chooses how a table's files are written. */
final class FileWriters {
  private FileWriters() {}

  /** The factory for a writer whose open files may hold {@code memory} bytes in all. */
  static FileWriterFactory of(
      Target target, Settings settings, Configuration configuration, long memory) {
    TableFormat format = new TableFormat(target.descriptor());
    try {
      return switch (format.output()) {
        case TEXT, LZO_TEXT -> new TextFormat(target, settings, configuration);
        case ORC, PARQUET, AVRO, SEQUENCE, RCFILE, OTHER ->
            OrcFormat.writes(format)
                ? new OrcFormat(target, settings, configuration, memory)
                : new HiveFormat(target, settings, configuration, memory);
      };
    } catch (IllegalArgumentException e) {
      // How the formats, and the libraries under them, refuse a table.
      throw new UsageException("Cannot write " + target.name() + ": " + e.getMessage());
    }
  }
}
