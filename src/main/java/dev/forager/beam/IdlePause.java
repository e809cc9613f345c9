package dev.forager.beam;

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

  private IdlePause(ThreadPoolExecutor pool, Class<?> scheduler) {
    this.pool = pool;
    this.scheduler = scheduler;
  }

  /** For a pipeline that is running. */
  static void install(DirectPipelineResult job) {
    try {
      Object scheduler = FieldUtils.readField(job, "executor", true);
      Object pool = FieldUtils.readField(scheduler, "executorService", true);
      IdlePause paused = new IdlePause((ThreadPoolExecutor) pool, scheduler.getClass());
      FieldUtils.writeField(scheduler, "executorService", paused, true);
    } catch (IllegalAccessException e) {
      throw new LinkageError("The class path holds a Beam version that Forager does not know", e);
    }
  }

  /** The poll is a task of the scheduler's own, which submits itself again when it ends. */
  @Override
  public Future<?> submit(Runnable task) {
    if (scheduler.equals(task.getClass().getEnclosingClass())
        && pool.getQueue().isEmpty()
        && pool.getActiveCount() > 1) {
      LockSupport.parkNanos(NANOS);
    }
    return pool.submit(task);
  }

  @Override
  protected ExecutorService delegate() {
    return pool;
  }
}
