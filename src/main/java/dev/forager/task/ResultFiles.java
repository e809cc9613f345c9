package dev.forager.task;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.error.ForagerException;
import dev.forager.exec.exchange.Transport;
import dev.forager.exec.spill.Blocks;
import dev.forager.exec.spill.RowBytes;
import dev.forager.plan.LineCounts;
import dev.forager.plan.StagedFile;
import dev.forager.source.StageTask;
import dev.forager.source.account.ScanProgress;
import dev.forager.source.account.ScanResult;
import dev.forager.source.account.ScanSummary;
import dev.forager.storage.RecordJson;
import dev.forager.storage.Storage;
import dev.forager.table.StagingNotes;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@code SELECT} that runs as a job, which is a load without inserts. Its tasks leave
 * them in the load's folder, and the driver reads them from there.
 */
public final class ResultFiles {
  private static final String NOTE = "result";

  /**
   * What the job tells its driver.
   *
   * @param files the names of those that count, in the order of their rows
   */
  public record Account(
      LineCounts counts, List<String> notes, @Nullable String refusal, List<String> files) {
    public static Account of(ScanSummary summary, List<String> files) {
      return new Account(summary.counts(), summary.notes(), summary.refusal().orElse(null), files);
    }
  }

  private ResultFiles() {}

  /** Runs a task. Each attempt writes a file of its own. */
  public static Staged write(
      Load load, StageTask task, Transport blocks, int concurrentTasks, ScanProgress progress) {
    return UserCode.with(
        load,
        whole -> {
          Configuration configuration = Storage.configuration(whole.settings());
          String name =
              String.format(
                  Locale.ROOT, "rows-%09d-%09d-%s", task.stage(), task.index(), UUID.randomUUID());
          Path path = new Path(load.home(), name);
          List<ScanResult> scans;
          try (DataOutputStream file =
              Storage.fileSystem(path, configuration).create(path, false)) {
            BatchSink rows = batch -> append(batch, file);
            TaskOutput output =
                TaskOutput.of(List.of(rows))
                    .withProgress(progress)
                    .through(blocks, concurrentTasks);
            try (QueryTask query = new QueryTask(whole.query(), task, configuration, output)) {
              scans = query.read(task);
            }
            file.writeInt(0);
          }
          Staged.File file =
              new Staged.File(0, Staged.Kind.ROWS, new StagedFile(name, List.of(), 0, 0, 0));
          return new Staged(List.of(file), List.of(), scans, List.of());
        });
  }

  private static void append(VectorizedRowBatch batch, DataOutputStream file) throws IOException {
    Buffer bytes = new Buffer();
    RowSelection rows = RowSelection.of(batch);
    for (int i = 0; i < rows.count(); i++) {
      RowBytes.write(rows, rows.position(i), 0, batch.cols.length, bytes);
    }
    byte[] block = Blocks.compress(bytes);
    file.writeInt(block.length);
    file.write(block);
  }

  /** The job's last step. */
  public static void report(Load load, Staged all) {
    UserCode.with(
        load,
        whole -> {
          ScanSummary summary =
              ScanSummary.of(whole.query().sources(), all.scans(), whole.settings());
          List<String> files =
              all.files().stream().map(file -> file.file().path()).sorted().toList();
          Account report = Account.of(summary, files);
          StagingNotes.put(
              load.home(), NOTE, RecordJson.write(report), Storage.configuration(whole.settings()));
          return report;
        });
  }

  /** On the driver, once the job has ended. */
  public static Account read(Load load, Configuration configuration, BatchSink sink)
      throws IOException {
    Account report =
        StagingNotes.get(load.home(), NOTE, configuration)
            .map(text -> RecordJson.read(text, Account.class))
            .orElseThrow(() ->
                new ForagerException(
                    "Cannot find the query's rows in %s. The job's workers must see the same files as this process."
                        .formatted(load.home())));
    VectorizedRowBatch batch = Vectors.batch(load.query().outputs().get(0).columns());
    for (String name : report.files()) {
      Path path = new Path(load.home(), name);
      try (DataInputStream file = Storage.fileSystem(path, configuration).open(path)) {
        for (int length = file.readInt(); length > 0; length = file.readInt()) {
          fill(batch, file.readNBytes(length));
          sink.accept(batch);
        }
      }
    }
    return report;
  }

  private static void fill(VectorizedRowBatch batch, byte[] block) {
    Buffer bytes = new Buffer();
    Blocks.decompress(block, bytes);
    ByteReader in = new ByteReader();
    in.point(bytes.array(), 0);
    for (batch.reset(); in.position() < bytes.length(); batch.size++) {
      for (ColumnVector vector : batch.cols) {
        RowBytes.read(in, vector, batch.size);
      }
    }
  }
}
