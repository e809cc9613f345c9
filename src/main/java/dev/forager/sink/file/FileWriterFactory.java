package dev.forager.sink.file;

import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** How one table's files are written. An instance serves one thread. */
public interface FileWriterFactory {

  /** The end of a file's name, with its dot; may be empty. */
  String extension();

  /** The memory that one open file needs to be written well. */
  long memoryPerFile();

  RowFile create(Path path, RowFile.RefusedRows refusals) throws IOException;
}
