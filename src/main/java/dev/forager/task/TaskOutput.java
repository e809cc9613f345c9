package dev.forager.task;

import dev.forager.exec.exchange.Transport;
import dev.forager.source.account.ScanProgress;
import dev.forager.vector.BatchSink;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Where one task's results go, and what it has to work with.
 *
 * @param rows a sink for each of the plan's outputs
 * @param hasEnough ends the reading early, for a task that takes only a sample
 * @param concurrentTasks how many tasks share this JVM's heap
 */
public record TaskOutput(
    List<? extends BatchSink> rows,
    BatchSink rejects,
    ScanProgress progress,
    BooleanSupplier hasEnough,
    Transport transport,
    int concurrentTasks) {
  /** All the rows, and nothing else. */
  public static TaskOutput of(List<? extends BatchSink> rows) {
    return new TaskOutput(
        rows,
        batch -> {},
        ScanProgress.NONE,
        () -> false,
        Transport.NONE,
        Runtime.getRuntime().availableProcessors());
  }

  public TaskOutput withRejects(BatchSink sink) {
    return new TaskOutput(rows, sink, progress, hasEnough, transport, concurrentTasks);
  }

  public TaskOutput withProgress(ScanProgress listener) {
    return new TaskOutput(rows, rejects, listener, hasEnough, transport, concurrentTasks);
  }

  public TaskOutput until(BooleanSupplier enough) {
    return new TaskOutput(rows, rejects, progress, enough, transport, concurrentTasks);
  }

  public TaskOutput through(Transport blocks, int tasks) {
    return new TaskOutput(rows, rejects, progress, hasEnough, blocks, tasks);
  }
}
