package dev.forager.catalog.embedded;

import com.google.common.io.Closer;
import dev.forager.catalog.HCatalogClient;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;

/**
 * One stretch in which this process has a warehouse's database to itself, and the wait for it. Each
 * turn starts Derby and Hive's metastore anew, so that no cache outlives what others change.
 */
final class Turn implements Closeable {
  private final Path root;
  private final WarehouseLock lock;
  private final Closer resources = Closer.create();
  private boolean locked;

  Turn(Path root) throws IOException {
    this.root = root;
    lock =
        resources.register(
            new WarehouseLock(WarehouseFolder.lockFile(root), InstantSource.system()));
  }

  /**
   * Starts the metastore, unless another process is in the way. Call it again soon to keep the
   * place in the queue.
   *
   * @param settings asked only once Derby has booted, so that another thread can still be at them
   */
  Optional<ThriftHiveMetastore.Iface> tryBegin(Supplier<HiveConf> settings)
      throws IOException, SQLException, MetaException {
    locked = locked || lock.tryTake();
    if (!locked) {
      return Optional.empty();
    }
    WarehouseFolder folder = WarehouseFolder.prepare(root);
    DerbyDatabase database = new DerbyDatabase(WarehouseFolder.database(root));
    if (!database.tryBoot()) {
      return Optional.empty();
    }
    resources.register(() -> shutDown(database));
    database.relocate(WarehouseFolder.location(root));
    resources.register(EmbeddedStore::closeConnections);
    HCatalogClient client = HCatalogClient.open(settings.get());
    resources.register(client::close);
    // The only listener keeps ACID bookkeeping, in tables that this database does not have.
    ((IHMSHandler) client.thrift()).getTransactionalListeners().clear();
    folder.awaitDurable();
    return Optional.of(client.thrift());
  }

  private static void shutDown(DerbyDatabase database) throws IOException {
    try {
      database.shutDown();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  /** Who is in the way, in words. */
  String obstacle() throws IOException {
    return locked
        ? "another program, such as Hive or Spark,"
        : lock.holder().map(id -> "process " + id).orElse("another process");
  }

  boolean isAwaited() throws IOException {
    return lock.isAwaited();
  }

  /** Closes everything, the lock last, whatever fails before it. */
  @Override
  public void close() throws IOException {
    resources.close();
  }
}
