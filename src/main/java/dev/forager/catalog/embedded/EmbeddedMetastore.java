package dev.forager.catalog.embedded;

import com.google.common.base.Throwables;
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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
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
  private final ExecutorService thread = Executors.newSingleThreadExecutor(this::newThread);
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private final ThriftHiveMetastore.Iface thrift;

  @GuardedBy("EmbeddedMetastore.class")
  private int connections;

  private EmbeddedMetastore(Path root, Settings settings) throws TException {
    this.root = root;
    try {
      thrift = start(settings);
    } catch (TException | RuntimeException | Error e) {
      try {
        stop();
      } catch (ForagerException second) {
        e.addSuppressed(second);
      }
      throw e;
    }
  }

  /** Starts the warehouse's metastore unless it runs. It stops with its last connection. */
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

  private ThriftHiveMetastore.Iface start(Settings settings) throws TException {
    String location = new org.apache.hadoop.fs.Path("file", null, root.toString()).toString();
    WarehouseFolder folder = onOwnThread(this::claimFolder);
    DerbyDatabase database = new DerbyDatabase(folder.database());
    resources.push(database::shutDown);
    // Derby boots while this thread has Hive read its settings, which takes as long.
    Future<Boolean> booted =
        thread.submit(() -> {
          database.relocate(location);
          return true;
        });
    FutureTask<HiveConf> configured =
        new FutureTask<>(
            () -> HCatalogClient.configure(EmbeddedSettings.of(database, location, settings)));
    configured.run();
    await(booted);
    HiveConf hive = await(configured);
    return onOwnThread(() -> openStore(hive, folder));
  }

  private WarehouseFolder claimFolder() throws IOException {
    WarehouseFolder folder = WarehouseFolder.claim(root);
    resources.push(folder);
    return folder;
  }

  private ThriftHiveMetastore.Iface openStore(HiveConf hive, WarehouseFolder folder)
      throws IOException, MetaException {
    // The caller's loader may hold a statement's jars, which the metastore outlives.
    hive.setClassLoader(EmbeddedMetastore.class.getClassLoader());
    resources.push(EmbeddedStore::closeConnections);
    HCatalogClient client = HCatalogClient.open(hive);
    resources.push(client);
    // The only listener keeps ACID bookkeeping, in tables that this database does not have.
    ((IHMSHandler) client.thrift()).getTransactionalListeners().clear();
    folder.awaitDurable();
    return client.thrift();
  }

  /** Closes everything, the folder's lock last, whatever fails before it. */
  private void stop() {
    ForagerException failure = null;
    for (AutoCloseable resource : resources) {
      try {
        onOwnThread(() -> {
          resource.close();
          return true;
        });
      } catch (TException e) {
        failure = MetastoreFailures.cannot("close the warehouse " + root, explained(e, root));
      }
    }
    thread.shutdown();
    if (failure != null) {
      throw failure;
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
        return onOwnThread(() -> call.on(thrift));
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
