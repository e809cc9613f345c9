package dev.forager.beam.direct;

import com.google.common.util.concurrent.ForwardingExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.apache.beam.runners.direct.DirectRunner.DirectPipelineResult;
import org.apache.commons.lang3.reflect.FieldUtils;

/**
 * Lets a DirectRunner thread that has no task rest. Beam has it poll without pause, which takes a
 * core from the merge, the metastore and the compiler, and fills the heap. No option changes that.
 */
final class IdlePause extends ForwardingExecutorService {
  private static final long NANOS = 1_000_000;

  private final ThreadPoolExecutor pool;
  private final Class<?> scheduler;
  private final Runnable pause;

  private IdlePause(ThreadPoolExecutor pool, Class<?> scheduler, Runnable pause) {
    this.pool = pool;
    this.scheduler = scheduler;
    this.pause = pause;
  }

  /** For a pipeline that is running. */
  static void install(DirectPipelineResult job) {
    install(job, () -> LockSupport.parkNanos(NANOS));
  }

  static void install(DirectPipelineResult job, Runnable pause) {
    try {
      Object scheduler = FieldUtils.readField(job, "executor", true);
      Object pool = FieldUtils.readField(scheduler, "executorService", true);
      IdlePause paused = new IdlePause((ThreadPoolExecutor) pool, scheduler.getClass(), pause);
      FieldUtils.writeField(scheduler, "executorService", paused, true);
    } catch (IllegalAccessException | RuntimeException unknownRelease) {
      // The job runs as Beam made it, only slower.
    }
  }

  /** The poll is a task of the scheduler's own, which submits itself again when it ends. */
  @Override
  public Future<?> submit(Runnable task) {
    if (scheduler.equals(task.getClass().getEnclosingClass())
        && pool.getQueue().isEmpty()
        && pool.getActiveCount() > 1) {
      pause.run();
    }
    return pool.submit(task);
  }

  @Override
  protected ExecutorService delegate() {
    return pool;
  }
}
