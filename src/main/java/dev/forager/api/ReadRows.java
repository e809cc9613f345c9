package dev.forager.api;

import dev.forager.beam.TaskSource;
import dev.forager.plan.Column;
import dev.forager.session.driver.PlannedQuery;
import dev.forager.source.ScanTask;
import dev.forager.task.QueryPlan;
import dev.forager.task.QueryTask;
import dev.forager.task.TaskOutput;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RejectRow;
import java.util.List;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTagList;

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
    List<Column> columns = read.query().outputs().get(0).columns();
    PCollectionTuple outputs =
        begin
            .apply("Tasks", Read.from(new TaskSource(read.scan().tasks())))
            .apply(
                "Scan",
                ParDo.of(new Scan(read.query()))
                    .withOutputTags(ReadResult.ROWS, TupleTagList.of(ReadResult.REJECTS)));
    return new ReadResult(
        outputs.get(ReadResult.ROWS).setRowSchema(Schemas.of(columns)),
        outputs.get(ReadResult.REJECTS).setRowSchema(Schemas.of(RejectRow.COLUMNS)));
  }

  static final class Scan extends DoFn<ScanTask, Row> {
    private static final long serialVersionUID = 1L;

    private final QueryPlan plan;

    Scan(QueryPlan plan) {
      this.plan = plan;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      BatchSink rows = new RowMaker(plan.outputs().get(0).columns(), context::output);
      BatchSink rejects =
          new RowMaker(RejectRow.COLUMNS, row -> context.output(ReadResult.REJECTS, row));
      QueryTask.run(plan, context.element(), TaskOutput.of(List.of(rows)).withRejects(rejects));
    }
  }
}
