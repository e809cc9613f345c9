package dev.forager.api;

import dev.forager.beam.RunStages;
import dev.forager.beam.StageWork;
import dev.forager.exec.exchange.Transport;
import dev.forager.session.driver.PlannedQuery;
import dev.forager.source.StageTask;
import dev.forager.task.QueryPlan;
import dev.forager.task.QueryTask;
import dev.forager.task.TaskOutput;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RejectRow;
import java.util.List;
import java.util.UUID;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollectionTuple;

/** The transform of {@link ForagerIO#read}. */
final class ReadRows extends PTransform<PBegin, ReadResult> {
  private static final long serialVersionUID = 1L;
  private final transient Warehouse warehouse;
  private final transient String script;

  ReadRows(Warehouse warehouse, String script) {
    this.warehouse = warehouse;
    this.script = script;
  }

  @Override
  public ReadResult expand(PBegin begin) {
    PlannedQuery read = Planning.read(begin.getPipeline(), warehouse, script);
    Schema rows = Schemas.of(read.query().outputs().get(0).columns());
    Schema rejects = Schemas.of(RejectRow.COLUMNS);
    List<RunStages.Yield<?>> yields =
        List.of(
            new RunStages.Yield<>(ReadResult.ROWS, SchemaCoder.of(rows)),
            new RunStages.Yield<>(ReadResult.REJECTS, SchemaCoder.of(rejects)));
    PCollectionTuple outputs =
        begin.apply(
            "Query",
            new RunStages(
                UUID.randomUUID().toString(),
                read.query().stages(),
                read.tasks(),
                new Scan(read.query()),
                yields));
    return new ReadResult(outputs.get(ReadResult.ROWS), outputs.get(ReadResult.REJECTS));
  }

  private record Scan(QueryPlan plan) implements StageWork {
    @Override
    public void run(StageTask task, Transport blocks, DoFn<?, ?>.ProcessContext context) {
      BatchSink rows =
          new RowMaker(
              plan.outputs().get(0).columns(), row -> context.output(ReadResult.ROWS, row));
      BatchSink rejects =
          new RowMaker(RejectRow.COLUMNS, row -> context.output(ReadResult.REJECTS, row));
      TaskOutput output = TaskOutput.of(List.of(rows)).withRejects(rejects);
      QueryTask.run(plan, task, output.through(blocks, output.concurrentTasks()));
    }
  }
}
