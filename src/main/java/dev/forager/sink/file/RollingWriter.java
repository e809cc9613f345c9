package dev.forager.sink.file;

import dev.forager.plan.StagedFile;
import dev.forager.vector.RowSelection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one series, and starts a new file whenever the last is full or was closed. */
public final class RollingWriter {
  private record OpenFile(StagingFolder.Draft draft, RowFile rows) {}

  private final FileSeries series;
  private final FileWriterFactory factory;
  private final StagingFolder folder;
  private final RowFile.RefusedRows refusals;
  private final long fileBytes;
  private final List<StagedFile> finished = new ArrayList<>();

  private @Nullable OpenFile current;
  private long currentRows;

  public RollingWriter(
      FileSeries series,
      FileWriterFactory factory,
      StagingFolder folder,
      RowFile.RefusedRows refusals,
      long fileBytes) {
    this.series = series;
    this.factory = factory;
    this.folder = folder;
    this.refusals = refusals;
    this.fileBytes = fileBytes;
  }

  public void write(RowSelection rows) throws IOException {
    if (current == null) {
      StagingFolder.Draft draft = folder.newFile(series, factory.extension());
      current = new OpenFile(draft, factory.create(draft.path(), refusals));
      currentRows = 0;
    }
    currentRows += current.rows().write(rows);
    if (current.rows().length() >= fileBytes) {
      finishFile();
    }
  }

  public long bufferedBytes() {
    return current == null ? 0 : current.rows().bufferedBytes();
  }

  public void flush() throws IOException {
    if (current != null) {
      current.rows().flush();
    }
  }

  public void finishFile() throws IOException {
    if (current == null) {
      return;
    }
    long rawDataSize = current.rows().finish();
    StagingFolder.Draft draft = current.draft();
    current = null;
    if (currentRows == 0) {
      folder.discard(draft.path());
    } else {
      finished.add(folder.describe(draft, currentRows, rawDataSize));
    }
  }

  public List<StagedFile> finishedFiles() {
    return finished;
  }

  public void abandon() throws IOException {
    OpenFile file = current;
    current = null;
    if (file != null) {
      file.rows().abandon();
    }
  }
}
