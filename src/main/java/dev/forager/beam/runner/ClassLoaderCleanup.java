package dev.forager.beam.runner;

import com.google.common.util.concurrent.Uninterruptibles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lets go of a job's classes in a JVM that outlives the job, such as a Flink task manager. Hadoop
 * starts threads and adds shutdown hooks from static code, has no call to end them, and so would
 * keep each job's class loader for ever. Beam tells a step nothing of the job's end, so this waits
 * until the host closes the loader.
 */
public final class ClassLoaderCleanup {
  private static final Duration POLL = Duration.ofSeconds(1);

  /** The JDK starts these for whoever first needs them, and then uses them for all. */
  private static final Pattern JDK_THREADS =
      Pattern.compile("process reaper.*|CompletableFutureDelayScheduler");

  private static final AtomicBoolean WATCHING = new AtomicBoolean();

  private ClassLoaderCleanup() {}

  public static void endWithClassLoader() {
    if (ClassLoaderCleanup.class.getClassLoader() instanceof URLClassLoader loader
        && !WATCHING.getAndSet(true)) {
      Thread thread = new Thread(() -> watch(loader), "forager-cleanup");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void watch(URLClassLoader loader) {
    // A closed loader defines no more classes, so this first look loads all that the last needs.
    threadsOf(loader);
    String self = ClassLoaderCleanup.class.getName().replace('.', '/') + ".class";
    while (loader.findResource(self) != null) {
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
    for (Thread thread : threadsOf(loader)) {
      if (!Runtime.getRuntime().removeShutdownHook(thread)) {
        // One that wants a new class on its way out fails, which is as good an end as any.
        thread.setUncaughtExceptionHandler((ended, failure) -> {});
        thread.interrupt();
      }
    }
    // A shared thread of the JDK or the host inherits the loader if a step first needed it.
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (loader.equals(thread.getContextClassLoader())) {
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
      }
      if (JDK_THREADS.matcher(thread.getName()).matches()) {
        forgetCreator(thread);
      }
    }
    forgetRecords();
  }

  /** Up to JDK 23, a thread also remembers the loaders of the code that created it. */
  private static void forgetCreator(Thread thread) {
    try {
      FieldUtils.getDeclaredField(Thread.class, "inheritedAccessControlContext", true)
          .set(thread, null);
    } catch (ReflectiveOperationException | RuntimeException closed) {
      // The thread then keeps this one job's classes.
    }
  }

  /**
   * For each method that records get, JDK 17 caches the types for which it linked it last. That
   * would keep several jobs' classes, so this links them for a class of the JDK.
   */
  private static void forgetRecords() {
    try {
      MethodHandles.Lookup lookup = MethodHandles.publicLookup();
      MethodHandle name =
          lookup.findVirtual(Thread.class, "getName", MethodType.methodType(String.class));
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(lookup, method, MethodHandle.class, Thread.class, "name", name);
      }
    } catch (Throwable laterJdk) {
      // Later JDKs may refuse this, and their caches are weak.
    }
  }

  /** The running threads and shutdown hooks whose code comes from the loader. */
  static List<Thread> threadsOf(ClassLoader loader) {
    List<Thread> threads = new ArrayList<>(Thread.getAllStackTraces().keySet());
    if (read(null, "java.lang.ApplicationShutdownHooks", "hooks") instanceof Map<?, ?> hooks) {
      for (Object hook : hooks.keySet().toArray()) {
        threads.add((Thread) hook);
      }
    }
    threads.removeIf(thread -> !comesFrom(thread, loader) && !comesFrom(taskOf(thread), loader));
    return threads;
  }

  private static @Nullable Object taskOf(Thread thread) {
    return Runtime.version().feature() < 19
        ? read(thread, "java.lang.Thread", "target")
        : read(read(thread, "java.lang.Thread", "holder"), "java.lang.Thread$FieldHolder", "task");
  }

  private static boolean comesFrom(@Nullable Object code, ClassLoader loader) {
    return code != null && loader.equals(code.getClass().getClassLoader());
  }

  /** Null where the JDK lacks the field or does not open it. Flink's default settings open it. */
  private static @Nullable Object read(@Nullable Object owner, String type, String field) {
    try {
      return FieldUtils.getDeclaredField(Class.forName(type), field, true).get(owner);
    } catch (ReflectiveOperationException | RuntimeException closed) {
      return null;
    }
  }
}
