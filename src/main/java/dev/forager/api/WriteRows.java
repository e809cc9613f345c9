package dev.forager.api;

import static java.util.stream.Collectors.joining;

import dev.forager.beam.FinishLoad;
import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.Target;
import dev.forager.session.driver.GivenRows;
import dev.forager.task.Load;
import dev.forager.task.Staged;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.WindowingStrategy;

/**
 * The transform of {@link ForagerIO#write}. It plans an {@code INSERT} from a table that has the
 * rows' schema, so values are converted and committed exactly as in a script. The output is empty,
 * and complete once the rows are committed.
 */
public final class WriteRows extends PTransform<PCollection<Row>, PCollection<Void>> {
  private static final long serialVersionUID = 1L;

  private final transient Warehouse warehouse;
  private final transient String setup;
  private final transient String table;
  private final transient Map<String, String> partition;
  private final transient Target.Mode mode;

  WriteRows(
      Warehouse warehouse,
      String setup,
      String table,
      Map<String, String> partition,
      Target.Mode mode) {
    this.warehouse = warehouse;
    this.setup = setup;
    this.table = table;
    this.partition = partition;
    this.mode = mode;
  }

  /** Runs these statements first, such as {@code CREATE TABLE IF NOT EXISTS}. */
  public WriteRows withSetup(String script) {
    return new WriteRows(warehouse, script, table, partition, mode);
  }

  /** Gives a partition key one value for all rows. The other keys come from the rows' fields. */
  public WriteRows withPartition(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(partition);
    more.put(key, value);
    return new WriteRows(warehouse, setup, table, more, mode);
  }

  /** Replaces the partitions that get rows, as {@code INSERT OVERWRITE} does. */
  public WriteRows withOverwrite() {
    return new WriteRows(warehouse, setup, table, partition, Target.Mode.OVERWRITE);
  }

  @Override
  public PCollection<Void> expand(PCollection<Row> rows) {
    if (rows.isBounded() != PCollection.IsBounded.BOUNDED || !rows.hasSchema()) {
      throw new UsageException("Cannot write these rows: they must be bounded, and have a schema.");
    }
    Pipeline pipeline = rows.getPipeline();
    Optional<Planning.Plan> plan = plan(pipeline, rows.getSchema());
    if (plan.isEmpty()) {
      return Planning.nothingToDo(pipeline);
    }
    Load load = plan.get().load();
    PCollection<KV<Integer, Staged>> written =
        inOneWindow(rows)
            .apply("Write", ParDo.of(new WriteBundles(load)))
            .setCoder(FinishLoad.shareCoder());
    PCollection<KV<Integer, Staged>> nothing =
        pipeline.apply(
            "Commit also without rows",
            Create.of(KV.of(0, Staged.sum(List.of()))).withCoder(FinishLoad.shareCoder()));
    return PCollectionList.of(written)
        .and(nothing)
        .apply(Flatten.pCollections())
        .apply("Finish", new FinishLoad(load));
  }

  /**
   * The step is left out where it would change nothing, since a runner may copy each row for it.
   */
  private static PCollection<Row> inOneWindow(PCollection<Row> rows) {
    return rows.getWindowingStrategy().equals(WindowingStrategy.globalDefault())
        ? rows
        : rows.apply(
            "One window",
            Window.<Row>into(new GlobalWindows())
                .triggering(DefaultTrigger.of())
                .discardingFiredPanes());
  }

  private Optional<Planning.Plan> plan(Pipeline pipeline, Schema schema) {
    Warehouse withValues = warehouse;
    List<String> terms = new ArrayList<>();
    for (Map.Entry<String, String> key : partition.entrySet()) {
      String variable = "forager_partition_" + terms.size();
      withValues = withValues.withVariable(variable, key.getValue());
      terms.add(Schemas.quote(key.getKey()) + "='${hivevar:" + variable + "}'");
    }
    List<Column> columns =
        schema.getFields().stream()
            .map(field -> new Column(field.getName(), Schemas.hiveType(field.getType())))
            .toList();
    String insert =
        "INSERT INTO TABLE %s %s (%s) SELECT * FROM %s"
            .formatted(
                Stream.of(table.split("\\.", -1)).map(Schemas::quote).collect(joining(".")),
                terms.isEmpty() ? "" : "PARTITION (" + String.join(", ", terms) + ")",
                schema.getFieldNames().stream().map(Schemas::quote).collect(joining(", ")),
                GivenRows.TABLE);
    return Planning.load(
        pipeline, withValues, setup + "\n;" + insert, new GivenRows(columns, mode));
  }
}
