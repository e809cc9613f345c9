package dev.forager.table.hive;

import static dev.forager.table.hive.TestWarehouse.into;
import static dev.forager.table.hive.TestWarehouse.over;

import dev.forager.catalog.Tables;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Disposal;
import dev.forager.table.Checkpoint;
import dev.forager.table.Staging;
import dev.forager.table.hive.LoadDataRunner.Transfer;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** The kinds of change that the tests interrupt. */
public enum Scenario {
  APPEND,
  OVERWRITE,
  LOAD_DATA,
  LOAD_DATA_LOCAL,
  FAR_PARTITION,
  DROP_PARTITIONS,
  CREATE_TABLE_AS;

  static final String LOAD_ID = "the-load";

  /** A table, and a statement that can be run on it any number of times under one load id. */
  public record Prepared(
      Table table, Path input, Consumer<Commits> statement, State before, State after) {
    State state(TestWarehouse warehouse) {
      return new State(
          warehouse.rows(table),
          warehouse.lines(input),
          warehouse.commits.checkpoint(into(table), "ledger").orElse(""));
    }
  }

  record State(List<String> rows, List<String> input, String checkpoint) {
    static State of(String... rows) {
      return new State(List.of(rows), List.of(), "");
    }

    State withInput() {
      return new State(rows, List.of("3", "4"), checkpoint);
    }

    State withCheckpoint() {
      return new State(rows, input, "new");
    }
  }

  public Prepared prepare(TestWarehouse warehouse) {
    Path input = warehouse.newFolder();
    Table table = this == CREATE_TABLE_AS ? warehouse.definition() : warehouse.create("k");
    return switch (this) {
      case APPEND -> {
        warehouse.load(into(table), "a/1");
        yield new Prepared(
            table,
            input,
            insert(warehouse, into(table), table, "a/2", "b/3"),
            State.of("a/1"),
            State.of("a/1", "a/2", "b/3").withCheckpoint());
      }
      case OVERWRITE, FAR_PARTITION -> {
        if (this == FAR_PARTITION) {
          Partition far = Tables.newPartition(table, List.of("a"));
          far.getSd().setLocation(warehouse.newFolder().toString());
          warehouse.catalog.addPartitions(Tables.name(table), List.of(far));
        }
        warehouse.load(into(table), "a/1", "a/2");
        yield new Prepared(
            table,
            input,
            insert(warehouse, over(table), table, "a/3", "b/4"),
            State.of("a/1", "a/2"),
            State.of("a/3", "b/4").withCheckpoint());
      }
      case LOAD_DATA, LOAD_DATA_LOCAL -> {
        warehouse.write(TestWarehouse.in(table, "k=a/same.log"), "1\n");
        warehouse.load(into(table), "a/2");
        warehouse.write(new Path(input, "other.log"), "3\n");
        warehouse.write(new Path(input, "same.log"), "4\n");
        LoadDataRunner load =
            new LoadDataRunner(
                LOAD_ID,
                over(table, "a"),
                input.toString(),
                this == LOAD_DATA ? Transfer.MOVE : Transfer.COPY);
        State after = State.of("a/3", "a/4");
        yield new Prepared(
            table,
            input,
            commits -> commits.loadData(load),
            State.of("a/1", "a/2").withInput(),
            this == LOAD_DATA ? after : after.withInput());
      }
      case DROP_PARTITIONS -> {
        warehouse.load(into(table), "a/1", "b/2");
        yield new Prepared(
            table,
            input,
            commits ->
                commits.dropPartitions(
                    table, List.of(List.of("a"), List.of("b")), Disposal.TRASH, LOAD_ID),
            State.of("a/1", "b/2"),
            State.of());
      }
      case CREATE_TABLE_AS ->
          new Prepared(
              table,
              input,
              insert(warehouse, into(table), table, "1", "2"),
              State.of(),
              State.of("1", "2").withCheckpoint());
    };
  }

  private Consumer<Commits> insert(
      TestWarehouse warehouse, Target target, Table table, String... rows) {
    return commits -> {
      try (Staging staging = commits.stage(target, LOAD_ID)) {
        commits.commit(
            Request.changed(
                warehouse.request(staging, target, LOAD_ID, rows),
                parts -> {
                  parts.checkpoints = List.of(new Checkpoint("ledger", null, "new"));
                  parts.newTable = this == CREATE_TABLE_AS ? table : null;
                }));
      }
    };
  }
}
