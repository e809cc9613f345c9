package dev.forager.sink;

import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import dev.forager.sink.orc.OrcFormat;
import dev.forager.sink.text.TextFormat;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** How one table's files are written. An instance serves one thread. */
public interface FileWriterFactory {
  /** The format of a table, for a writer whose open files may hold {@code memory} bytes in all. */
  static FileWriterFactory of(
      Target target, Settings settings, Configuration configuration, long memory) {
    try {
      if (OrcFormat.writes(target.descriptor())) {
        return new OrcFormat(target, settings, configuration, memory);
      }
      return TextFormat.writes(target.descriptor())
          ? new TextFormat(target, settings, configuration)
          : new HiveFormat(target, settings, configuration, memory);
    } catch (IllegalArgumentException e) {
      // How the formats, and the libraries under them, refuse a table.
      throw new UsageException("Cannot write " + target.name() + ": " + e.getMessage());
    }
  }

  /** The end of a file's name, with its dot; may be empty. */
  String extension();

  /** The memory that one open file needs to be written well. */
  long memoryPerFile();

  RowFile create(Path path, RowFile.Refusals refusals) throws IOException;
}
