package dev.forager.session.driver;

import com.google.common.base.Throwables;
import dev.forager.error.ForagerException;
import dev.forager.session.state.Background;
import dev.forager.source.StageTask;
import dev.forager.source.account.ScanResult;
import dev.forager.task.QueryTask;
import dev.forager.task.TaskOutput;
import dev.forager.task.shuffle.BlockStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query's stages in this process, for rows that are shown and not stored. The tasks that
 * give those rows run on the caller's thread, in order, and the others side by side.
 */
final class LocalStages {
  private LocalStages() {}

  static List<ScanResult> run(PlannedQuery plan, TaskOutput output, int threads) {
    List<ScanResult> results = new ArrayList<>();
    try (BlockStore store = new BlockStore(plan.query().stages())) {
      for (int stage = 0; stage < plan.query().stages().stages().size(); stage++) {
        List<StageTask> tasks = plan.tasksOf(stage);
        boolean givesRows = !plan.query().stages().stages().get(stage).outputs().isEmpty();
        int workers = givesRows ? 1 : Math.min(threads, tasks.size());
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        TaskOutput watched =
            output.withProgress((bytes, lines, rejected) -> {
              if (failure.get() != null) {
                throw new ForagerException("Another task has failed.");
              }
              output.progress().advance(bytes, lines, rejected);
            });
        Queue<StageTask> waiting = new ConcurrentLinkedQueue<>(tasks);
        Supplier<List<ScanResult>> worker =
            () -> drain(waiting, plan, watched, store, workers, failure);
        List<Background<List<ScanResult>>> others =
            Stream.generate(() -> Background.make("query", worker)).limit(workers - 1).toList();
        results.addAll(worker.get());
        others.forEach(other -> results.addAll(other.get()));
        Throwable first = failure.get();
        if (first != null) {
          Throwables.throwIfUnchecked(first);
        }
      }
    }
    return results;
  }

  /** It notes the first failure instead of throwing it, so that no task outlives the query. */
  private static List<ScanResult> drain(
      Queue<StageTask> waiting,
      PlannedQuery plan,
      TaskOutput output,
      BlockStore store,
      int workers,
      AtomicReference<@Nullable Throwable> failure) {
    List<ScanResult> results = new ArrayList<>();
    try {
      for (StageTask task = waiting.poll();
          task != null && failure.get() == null;
          task = waiting.poll()) {
        results.addAll(
            QueryTask.run(
                plan.query(), task, output.through(store.transport(task, store::add), workers)));
        store.noteEnd(task, stage -> plan.tasksOf(stage).size());
      }
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
    return results;
  }
}
