package dev.forager.output;

import dev.forager.plan.StagedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes one partition's rows, and starts a new file whenever the last is full or was closed. */
final class RollingWriter {
  private record OpenFile(Path path, RowFile rows) {}

  private final List<String> partition;
  private final FileFormat format;
  private final StagingFolder folder;
  private final RowFile.Refusals refusals;
  private final long fileBytes;
  private final List<StagedFile> finished = new ArrayList<>();

  private @Nullable OpenFile current;
  private long currentRows;

  RollingWriter(
      List<String> partition,
      FileFormat format,
      StagingFolder folder,
      RowFile.Refusals refusals,
      long fileBytes) {
    this.partition = partition;
    this.format = format;
    this.folder = folder;
    this.refusals = refusals;
    this.fileBytes = fileBytes;
  }

  void write(Rows rows) throws IOException {
    if (current == null) {
      Path path = folder.newPath(format.extension());
      current = new OpenFile(path, format.create(path, refusals));
      currentRows = 0;
    }
    currentRows += current.rows().write(rows);
    if (current.rows().length() >= fileBytes) {
      finishFile();
    }
  }

  long bufferedBytes() {
    return current == null ? 0 : current.rows().bufferedBytes();
  }

  void flush() throws IOException {
    if (current != null) {
      current.rows().flush();
    }
  }

  void finishFile() throws IOException {
    if (current == null) {
      return;
    }
    long rawDataSize = current.rows().finish();
    Path path = current.path();
    current = null;
    if (currentRows == 0) {
      folder.discard(path);
    } else {
      finished.add(folder.describe(path, partition, currentRows, rawDataSize));
    }
  }

  List<StagedFile> finishedFiles() {
    return finished;
  }

  void abandon() throws IOException {
    OpenFile file = current;
    current = null;
    if (file != null) {
      file.rows().abandon();
    }
  }
}
