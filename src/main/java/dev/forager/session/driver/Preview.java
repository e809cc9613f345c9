package dev.forager.session.driver;

import com.google.common.io.Closer;
import dev.forager.plan.Column;
import dev.forager.plan.Source;
import dev.forager.plan.StagedFile;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.session.report.PreviewResult;
import dev.forager.session.report.SessionListener;
import dev.forager.session.state.LocalScratch;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.sink.TableWriter;
import dev.forager.sink.WriteResult;
import dev.forager.source.account.ScanResult;
import dev.forager.storage.Storage;
import dev.forager.task.TaskOutput;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RowText;
import dev.forager.vector.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Runs loads on the start of their input, through the real readers and writers. The rows go to a
 * scratch folder, where later statements of the script find them as if they had been committed.
 */
public final class Preview {
  private static final int SAMPLE_LINES = 10_000;
  private static final int ROWS_SHOWN = 10;

  private record PendingWrite(Target target, List<StagedFile> files) {}

  private final SessionSettings settings;
  private final SessionTables tables;
  private final LocalScratch scratch;
  private final SessionListener listener;

  private final Map<TableName, List<PendingWrite>> changes = new HashMap<>();

  public Preview(
      SessionSettings settings,
      SessionTables tables,
      LocalScratch scratch,
      SessionListener listener) {
    this.settings = settings;
    this.tables = tables;
    this.scratch = scratch;
    this.listener = listener;
  }

  void run(BoundQuery bound, List<PlannedInsert> planned) throws IOException {
    List<PlannedInsert> inserts = planned.stream().filter(i -> !i.isNeedless(tables)).toList();
    PlannedQuery plan =
        bound
            .feeding(inserts)
            .optimized()
            .plan(settings.configuration(), 1, BoundQuery.Delivery.IN_ONE_STREAM);
    Path folder = scratch.folder();
    try (Closer closer = Closer.create()) {
      List<Sampler> samplers = new ArrayList<>();
      for (PlannedInsert insert : inserts) {
        samplers.add(closer.register(new Sampler(insert, folder, inserts.size())));
      }
      AtomicLong read = new AtomicLong();
      TaskOutput sample =
          TaskOutput.of(samplers)
              .withProgress((bytes, lines, rejected) -> read.addAndGet(lines))
              .until(() -> read.get() >= SAMPLE_LINES);
      List<ScanResult> results = LocalStages.run(plan, sample, 1);
      List<PreviewResult.Rows> rows = new ArrayList<>();
      for (Sampler sampler : samplers) {
        rows.add(sampler.finish());
      }
      listener.previewed(new PreviewResult(rows, plan.summary(results)));
    }
  }

  /** The source as the loads previewed so far would have left it. */
  Source withSamples(Source source) {
    if (!changes.containsKey(source.name())) {
      return source;
    }
    List<Source.Part> parts = new ArrayList<>(source.parts());
    for (PendingWrite change : changes.get(source.name())) {
      Target target = change.target;
      if (target.mode() == Target.Mode.OVERWRITE) {
        parts.removeIf(part -> part.values().equals(target.staticValues()));
        change.files.forEach(
            file -> parts.removeIf(part -> part.values().equals(file.partition())));
      }
      for (StagedFile file : change.files) {
        parts.add(new Source.Part(file.partition(), target.descriptor().at(file.path())));
      }
    }
    return new Source(source.name(), source.columns(), source.partitionKeys(), parts, true);
  }

  /** Call it when a statement has dropped or emptied the table. */
  public void forget(TableName table) {
    changes.remove(table);
  }

  public void rename(TableName from, TableName to) {
    Optional.ofNullable(changes.remove(from)).ifPresent(writes -> changes.put(to, writes));
  }

  private final class Sampler implements BatchSink, Closeable {
    private final PlannedInsert insert;
    private final TableWriter writer;
    private final RowText text;
    private final List<List<String>> first = new ArrayList<>();

    Sampler(PlannedInsert insert, Path folder, int writers) {
      this.insert = insert;
      this.text = new RowText(insert.rows().columns());
      this.writer =
          TableWriter.open(
              insert.target(),
              Storage.qualifyLocal(folder.toString(), settings.configuration()),
              settings.all(),
              settings.configuration(),
              writers,
              unwritable -> {});
    }

    @Override
    public void accept(VectorizedRowBatch batch) throws IOException {
      for (int i = 0; i < batch.size && first.size() < ROWS_SHOWN; i++) {
        first.add(text.cells(batch, Vectors.row(batch, i)));
      }
      writer.accept(batch);
    }

    PreviewResult.Rows finish() throws IOException {
      WriteResult written = writer.finish();
      Target target = insert.target();
      if (insert.createsTable()) {
        insert.table().create();
      }
      changes
          .computeIfAbsent(target.name(), name -> new ArrayList<>())
          .add(new PendingWrite(target, written.files()));
      List<Column> columns = insert.rows().columns();
      return new PreviewResult.Rows(
          target.name(), columns, first, written.rows(), written.unwritable());
    }

    @Override
    public void close() throws IOException {
      writer.close();
    }
  }
}
