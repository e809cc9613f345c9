package dev.forager.catalog.embedded;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.forager.catalog.HCatalogClient;
import dev.forager.catalog.Metastore;
import dev.forager.catalog.MetastoreFailures;
import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Hive's metastore in this process. One thread of its own makes every call, because Hive keeps a
 * store for each calling thread, Derby deadlocks under concurrent changes, and an interrupt would
 * close Derby's files.
 */
public final class EmbeddedMetastore {
  /** Hive keeps its database connections in static fields, so a JVM can run only one. */
  @GuardedBy("EmbeddedMetastore.class")
  private static @Nullable EmbeddedMetastore running;

  /** Derby compiles a list of partitions by recursion, a few frames for each. */
  private static final long STACK_BYTES = 16L << 20;

  private final Path root;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(this::newThread);
  private final SharedStore store;

  @GuardedBy("EmbeddedMetastore.class")
  private int connections;

  private EmbeddedMetastore(Path root, Settings settings) throws TException {
    this.root = root;
    FutureTask<HiveConf> configured = new FutureTask<>(() -> configure(root, settings));
    store = new SharedStore(root, () -> Futures.getUnchecked(configured), thread);
    // Derby boots while this thread has Hive read its settings, which takes as long.
    Future<Boolean> begun =
        thread.submit(() -> {
          store.beginIfFree();
          return true;
        });
    configured.run();
    try {
      await(begun);
    } catch (TException | RuntimeException e) {
      thread.shutdown();
      throw e;
    }
  }

  /**
   * Runs an action that suspends the process, and holds no warehouse meanwhile, since others could
   * not ask for it.
   */
  public static synchronized void handOverDuring(Runnable suspension) {
    if (running == null) {
      suspension.run();
    } else {
      running.endTurnAnd(suspension);
    }
  }

  /**
   * Starts the warehouse's metastore unless it runs. It stops with its last connection. If another
   * process has the warehouse open, it is the first call that waits.
   */
  public static synchronized Metastore connect(Path folder, Settings settings) {
    try {
      refuseColon(folder);
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Path root = folder.toRealPath();
      refuseColon(root);
      if (running == null) {
        running = new EmbeddedMetastore(root, settings);
      } else if (!running.root.equals(root)) {
        throw new ForagerException(
            "Cannot open the warehouse %s while %s is open: a JVM can hold only one at a time."
                .formatted(root, running.root));
      }
      running.connections++;
      return running.new Connection();
    } catch (IOException e) {
      String cause =
          DiskFaults.explain(e, folder).orElse("it must be a folder that you may write to");
      throw new ForagerException("Cannot use %s as the warehouse: %s.".formatted(folder, cause), e);
    } catch (TException e) {
      throw MetastoreFailures.cannot("open the warehouse " + folder, explained(e, folder));
    }
  }

  /** The result is Thrift's too, so that it reaches a served warehouse's clients. */
  private static TException explained(TException failure, Path warehouse) {
    Optional<String> cause = DiskFaults.explain(failure, warehouse);
    if (cause.isEmpty()) {
      return failure;
    }
    MetaException explained = new MetaException(cause.get());
    explained.addSuppressed(failure);
    return explained;
  }

  private static synchronized void disconnect(EmbeddedMetastore metastore) {
    metastore.connections--;
    if (metastore.connections == 0) {
      running = null;
      metastore.stop();
    }
  }

  private static void refuseColon(Path folder) {
    if (folder.toString().contains(":")) {
      throw new UsageException(
          "Cannot use %s as the warehouse: Derby takes no colon in a path. Choose another folder."
              .formatted(folder));
    }
  }

  private static HiveConf configure(Path root, Settings settings) {
    DerbyDatabase database = new DerbyDatabase(WarehouseFolder.database(root));
    HiveConf hive =
        HCatalogClient.configure(
            EmbeddedSettings.of(database, WarehouseFolder.location(root), settings));
    // The caller's loader may hold a statement's jars, which the metastore outlives.
    hive.setClassLoader(EmbeddedMetastore.class.getClassLoader());
    return hive;
  }

  private void stop() {
    try {
      endTurnAnd(() -> {});
    } finally {
      thread.shutdown();
    }
  }

  /** No call comes between the two. */
  private void endTurnAnd(Runnable action) {
    try {
      onOwnThread(() -> {
        store.end();
        action.run();
        return true;
      });
    } catch (TException e) {
      throw MetastoreFailures.cannot("close the warehouse " + root, explained(e, root));
    }
  }

  private Thread newThread(Runnable work) {
    Thread made = new Thread(null, work, "forager-metastore", STACK_BYTES);
    made.setDaemon(true);
    made.setContextClassLoader(EmbeddedMetastore.class.getClassLoader());
    return made;
  }

  private <T> T onOwnThread(Callable<T> work) throws TException {
    return await(thread.submit(work));
  }

  private static <T> T await(Future<T> result) throws TException {
    try {
      return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(result));
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfInstanceOf(cause, TException.class);
      Throwables.throwIfInstanceOf(cause, ForagerException.class);
      MetaException failure = new MetaException(cause.toString());
      failure.initCause(cause);
      throw failure;
    }
  }

  /** One user's hold on the metastore. Several threads may share it. */
  private final class Connection implements Metastore {
    private final AtomicBoolean closed = new AtomicBoolean();

    @Override
    public <T> T read(Call<T> call) throws TException {
      return change(call);
    }

    @Override
    public <T> T change(Call<T> call) throws TException {
      if (closed.get()) {
        throw new MetaException("the warehouse " + root + " has been closed");
      }
      try {
        return onOwnThread(() -> {
          store.begin();
          return store.call(call);
        });
      } catch (MetaException e) {
        throw explained(e, root);
      }
    }

    @Override
    public void close() {
      if (!closed.getAndSet(true)) {
        disconnect(EmbeddedMetastore.this);
      }
    }
  }
}
