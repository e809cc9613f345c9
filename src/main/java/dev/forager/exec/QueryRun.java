package dev.forager.exec;

import static java.util.Objects.requireNonNull;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.expression.Functions;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.OutputOperator;
import dev.forager.exec.operator.ScanOperator;
import dev.forager.plan.Relation;
import dev.forager.vector.BatchSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One task's run of a statement. Feed it the lookup sources, call {@link #lookupsLoaded}, feed it
 * the other sources, and {@link #finish}. Opening it checks the relations and starts nothing.
 */
public final class QueryRun implements AutoCloseable {
  /** A relation, and where its rows go. */
  public record Output(Relation relation, BatchSink sink) {}

  private final ExpressionCompiler compiler;
  private final Operators operators;

  private QueryRun(ExpressionCompiler compiler, Operators operators) {
    this.compiler = compiler;
    this.operators = operators;
  }

  public static QueryRun open(List<Output> outputs, Functions functions) {
    Operators operators = new Operators(functions.compiler());
    for (Output output : outputs) {
      Flow flow = operators.flow(output.relation());
      flow.add(new OutputOperator(flow.scope(), output.sink()));
    }
    return new QueryRun(functions.compiler(), operators);
  }

  /** The positions of the source's columns that the batches must have vectors for. */
  public Set<Integer> columnsRead(int source) {
    return operators.scan(source).map(ScanOperator::columnsRead).orElse(Set.of());
  }

  public BatchSink input(int source) {
    Optional<ScanOperator> scan = operators.scan(source);
    return batch -> run(() -> scan.ifPresent(operator -> operator.accept(batch)));
  }

  public void lookupsLoaded() throws IOException {
    run(() -> {
      operators.lookups().emitValues();
      operators.lookups().end();
    });
  }

  /** Sends the rows that the script itself holds. Only one task of a statement calls it. */
  public void emitValues() throws IOException {
    lookupsLoaded();
    run(operators::emitValues);
  }

  /** Whether every {@code LIMIT} is reached, so that more input would change nothing. */
  public boolean satisfied() {
    return !operators.wantsRows() && !operators.lookups().wantsRows();
  }

  /** Sends the rows that waited for the end of the input. */
  public void finish() throws IOException {
    lookupsLoaded();
    run(operators::end);
  }

  /** Stops any script that is still running. */
  @Override
  public void close() {
    operators.close();
  }

  private void run(Runnable work) throws IOException {
    compiler.bind();
    try {
      work.run();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
