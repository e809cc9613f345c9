package dev.forager.task;

import dev.forager.plan.Settings;
import dev.forager.sink.TableWriter;
import dev.forager.sink.WriteResult;
import dev.forager.table.hive.RejectsTable;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RejectRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Writes one task's rows and rejects for one insert. Closing it unfinished removes its files. */
final class InsertWriter implements BatchSink, Closeable {
  private final int number;
  private final Insert insert;
  private final Settings settings;
  private final Configuration configuration;
  private final int concurrentWriters;
  private final TableWriter rows;

  private @Nullable TableWriter rejects;
  private String whyUnwritable = "";

  /**
   * Writes the load's insert {@code number} for a task. The task's number matters only if the
   * insert is ordered.
   */
  InsertWriter(
      Load load, int number, int task, Configuration configuration, int concurrentWriters) {
    this.number = number;
    this.insert = load.inserts().get(number);
    this.settings = load.settings();
    this.configuration = configuration;
    this.concurrentWriters = concurrentWriters;
    this.rows =
        TableWriter.open(
            insert.target(),
            insert.staging(),
            insert.ordered() ? OptionalInt.of(task) : OptionalInt.empty(),
            settings,
            configuration,
            concurrentWriters,
            this::rejectUnwritable);
  }

  @Override
  public void accept(VectorizedRowBatch batch) throws IOException {
    rows.accept(batch);
  }

  private void rejectUnwritable(VectorizedRowBatch batch) throws IOException {
    if (whyUnwritable.isEmpty()) {
      whyUnwritable = RejectRow.reason(batch, 0);
    }
    reject(batch);
  }

  void reject(VectorizedRowBatch batch) throws IOException {
    if (rejects == null) {
      rejects =
          TableWriter.open(
              insert.rejects().target(),
              RejectsTable.stagingFolder(insert.staging(), configuration),
              settings,
              configuration,
              // Rejects are few as a rule, and get a small share of the memory.
              concurrentWriters * 4,
              unwritable -> {
                throw new IllegalStateException("ORC holds any row");
              });
    }
    rejects.accept(batch);
  }

  Staged finish() throws IOException {
    WriteResult written = rows.finish();
    List<Staged.File> files = new ArrayList<>();
    written.files().forEach(file -> files.add(new Staged.File(number, Staged.Kind.ROWS, file)));
    if (rejects != null) {
      rejects
          .finish()
          .files()
          .forEach(file -> files.add(new Staged.File(number, Staged.Kind.REJECTS, file)));
    }
    return new Staged(
        files,
        List.of(
            new Staged.Rows(
                number,
                written.rows(),
                written.unwritable(),
                whyUnwritable,
                written.overwritten())),
        List.of(),
        List.of());
  }

  @Override
  public void close() throws IOException {
    try (rows) {
      if (rejects != null) {
        rejects.close();
      }
    }
  }
}
