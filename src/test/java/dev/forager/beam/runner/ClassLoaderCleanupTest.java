package dev.forager.beam.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** Both look-ups read private fields of the JDK, and find nothing if those are gone. */
class ClassLoaderCleanupTest {
  private final ClassLoader loader = getClass().getClassLoader();

  @Test
  void findsAPlainThreadByTheLoaderOfItsTask() throws InterruptedException {
    Semaphore end = new Semaphore(0);
    Thread thread = new Thread(end::acquireUninterruptibly);
    thread.start();
    try {
      assertThat(ClassLoaderCleanup.threadsOf(loader)).contains(thread);
      assertThat(ClassLoaderCleanup.threadsOf(loader.getParent())).doesNotContain(thread);
    } finally {
      end.release();
      thread.join();
    }
  }

  @Test
  void findsAShutdownHook() {
    Thread hook = new Thread(() -> {});
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      assertThat(ClassLoaderCleanup.threadsOf(loader)).contains(hook);
    } finally {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }
}
