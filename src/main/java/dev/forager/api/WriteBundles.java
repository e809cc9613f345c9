package dev.forager.api;

import dev.forager.plan.Column;
import dev.forager.task.FedTask;
import dev.forager.task.Load;
import dev.forager.task.Staged;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Stages each bundle's rows, and passes on the files when the bundle ends. */
final class WriteBundles extends DoFn<Row, KV<Integer, Staged>> {
  private static final long serialVersionUID = 1L;

  /** How many merges can run at once. The number of bundles is not known ahead. */
  private static final int SHARES = 64;

  private record Bundle(FedTask task, RowBatcher batcher) {}

  private final Load load;
  private transient @Nullable Bundle bundle;

  WriteBundles(Load load) {
    this.load = load;
  }

  @ProcessElement
  public void process(@Element Row row) throws IOException {
    if (bundle == null) {
      FedTask task = new FedTask(load);
      List<Column> columns = load.query().sources().get(0).scannedColumns();
      bundle = new Bundle(task, new RowBatcher(columns, task.load().settings().timeZone(), task));
    }
    bundle.batcher.add(row);
  }

  @FinishBundle
  public void finish(FinishBundleContext context) throws IOException {
    if (bundle != null) {
      bundle.batcher.flush();
      GlobalWindow window = GlobalWindow.INSTANCE;
      bundle
          .task
          .finish()
          .deal(0, SHARES)
          .forEach((share, staged) ->
              context.output(KV.of(share, staged), window.maxTimestamp(), window));
      discard();
    }
  }

  @Teardown
  public void discard() throws IOException {
    if (bundle != null) {
      FedTask task = bundle.task;
      bundle = null;
      task.close();
    }
  }
}
