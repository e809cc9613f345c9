package dev.forager.task;

import dev.forager.source.account.ScanProgress;
import dev.forager.vector.BatchSink;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Where one task's results go.
 *
 * @param rows a sink for each of the plan's outputs
 * @param hasEnough ends the reading early, for a task that takes only a sample
 */
public record TaskOutput(
    List<? extends BatchSink> rows,
    BatchSink rejects,
    ScanProgress progress,
    BooleanSupplier hasEnough) {
  /** All the rows, and nothing else. */
  public static TaskOutput of(List<? extends BatchSink> rows) {
    return new TaskOutput(rows, batch -> {}, ScanProgress.NONE, () -> false);
  }

  public TaskOutput withRejects(BatchSink sink) {
    return new TaskOutput(rows, sink, progress, hasEnough);
  }

  public TaskOutput withProgress(ScanProgress listener) {
    return new TaskOutput(rows, rejects, listener, hasEnough);
  }

  public TaskOutput until(BooleanSupplier enough) {
    return new TaskOutput(rows, rejects, progress, enough);
  }
}
