package dev.forager.exec;

import static java.util.Objects.requireNonNull;

import dev.forager.exec.exchange.Inbox;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.exchange.Transport;
import dev.forager.exec.expression.Functions;
import dev.forager.exec.memory.MemoryPool;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.OutputOperator;
import dev.forager.exec.operator.ScanOperator;
import dev.forager.exec.operator.ValuesOperator;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowCursor;
import dev.forager.plan.Relation;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Stage;
import dev.forager.vector.BatchSink;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One task's run of a stage. Feed it the sources, or let it {@link #receive}, and {@link #finish}.
 * Opening it checks the relations and starts nothing.
 */
public final class QueryRun implements AutoCloseable {
  /** A relation, and where its rows go. */
  public record Output(Relation relation, BatchSink sink) {}

  private final TaskContext task;
  private final Operators operators;

  private QueryRun(TaskContext task, Operators operators) {
    this.task = task;
    this.operators = operators;
  }

  /** A run of relations that need no exchange. */
  public static QueryRun open(List<Output> outputs, Functions functions) {
    return open(outputs, List.of(), List.of(), idle(functions));
  }

  /** A run of a stage, with a sink for each of the statement's outputs. */
  public static QueryRun open(
      Stage stage, List<Exchange> exchanges, IntFunction<BatchSink> sinks, TaskContext task) {
    List<Output> outputs =
        stage.outputs().stream()
            .map(feed -> new Output(feed.rows(), sinks.apply(feed.target())))
            .toList();
    return open(outputs, stage.sends(), exchanges, task);
  }

  /** A run that gets no rows, and only tells what the stage reads. */
  public static QueryRun compile(Stage stage, List<Exchange> exchanges, Functions functions) {
    return open(stage, exchanges, output -> batch -> {}, idle(functions));
  }

  private static TaskContext idle(Functions functions) {
    MemoryPool memory = MemoryPool.forOperators(functions.compiler().environment().settings(), 1);
    return new TaskContext(functions.compiler(), memory, Transport.NONE, () -> {});
  }

  private static QueryRun open(
      List<Output> outputs, List<Stage.Feed> sends, List<Exchange> exchanges, TaskContext task) {
    Operators operators = new Operators(exchanges, task);
    for (Output output : outputs) {
      Flow flow = operators.flow(output.relation());
      flow.add(new OutputOperator(flow.scope(), output.sink()));
    }
    sends.forEach(feed -> operators.send(feed.rows(), feed.target()));
    return new QueryRun(task, operators);
  }

  /** The positions of the source's columns that the batches must have vectors for. */
  public Set<Integer> columnsRead(int source) {
    ScanOperator scan = operators.scans().get(source);
    return scan == null ? Set.of() : scan.columnsRead();
  }

  /** The positions of the columns that an exchange must carry. */
  public Set<Integer> columnsReceived(int exchange) {
    Inbox inbox = operators.inboxes().get(exchange);
    return inbox == null ? Set.of() : inbox.columnsRead();
  }

  public BatchSink input(int source) {
    Optional<ScanOperator> scan = Optional.ofNullable(operators.scans().get(source));
    return batch -> run(() -> scan.ifPresent(operator -> operator.accept(batch)));
  }

  /** Sends the rows that the script itself holds. Only one task of a stage calls it. */
  public void emitValues() throws IOException {
    run(() -> operators.values().forEach(ValuesOperator::emit));
  }

  /** Takes the partitions of the task of this number, if the stage follows a shuffle. */
  public void receive(int number) throws IOException {
    run(() -> operators.reception().ifPresent(reception -> receive(reception, number)));
  }

  private void receive(Operators.Reception reception, int number) {
    List<Inbox> inboxes = reception.inboxes();
    for (int partition : inboxes.get(0).exchange().partitionsOf(number).toArray()) {
      if (reception.receiver().output().wantsRows()) {
        List<RowCursor> sorted = new ArrayList<>();
        for (int i = 0; i < inboxes.size(); i++) {
          sorted.add(stoppable(inboxes.get(i).sorted(partition, reception.sorters().get(i))));
        }
        reception.receiver().receive(sorted);
      }
    }
  }

  private RowCursor stoppable(RowCursor rows) {
    return new RowCursor() {
      private int given;

      @Override
      public @Nullable PackedRow next() {
        if (++given % Vectors.BATCH_ROWS == 0) {
          task.checkpoint().run();
        }
        return rows.next();
      }
    };
  }

  /** Whether more rows of a source would change nothing, as after a {@code LIMIT}. */
  public boolean isSatisfiedWith(int source) {
    ScanOperator scan = operators.scans().get(source);
    return scan == null || !scan.output().wantsRows();
  }

  /** Sends the rows that waited for the end of the input. */
  public void finish() throws IOException {
    run(() -> {
      operators.values().forEach(operator -> operator.output().end());
      operators.scans().values().forEach(scan -> scan.output().end());
      operators.reception().ifPresent(reception -> reception.receiver().end());
    });
  }

  /** Stops any script that is still running, and removes what has spilled. */
  @Override
  public void close() {
    operators.close();
  }

  private void run(Runnable work) throws IOException {
    task.compiler().bind();
    try {
      work.run();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
