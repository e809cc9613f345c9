package dev.forager.output;

import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** How one table's files are written. An instance serves one thread. */
interface FileFormat {
  /** The format of a table, for a writer whose open files may hold {@code memory} bytes in all. */
  static FileFormat of(Target target, Settings settings, Configuration configuration, long memory) {
    return new OrcFormat(target, settings, configuration, memory);
  }

  /** The end of a file's name, with its dot; may be empty. */
  String extension();

  /** The memory that one open file needs to be written well. */
  long memoryPerFile();

  RowFile create(Path path, RowFile.Refusals refusals) throws IOException;
}
