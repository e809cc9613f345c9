package dev.forager.catalog.embedded;

import com.google.common.base.Throwables;
import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.forager.catalog.Metastore;
import dev.forager.catalog.MetastoreFailures;
import dev.forager.error.ForagerException;
import dev.forager.plan.Settings;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import org.apache.hadoop.hive.metastore.IMetaStoreClient.IncompatibleMetastoreException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.server.ServerContext;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TServerEventHandler;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * Serves an embedded warehouse over Thrift, to Forager, Hive and Spark. It asks for no credentials:
 * whoever reaches the port acts with the rights of this process.
 */
public final class MetastoreServer implements AutoCloseable {
  private final Metastore metastore;
  private final int port;
  private final TServer server;
  private final Clients clients = new Clients();
  private final Thread acceptor;

  private MetastoreServer(Metastore metastore, ServerSocket socket) throws TTransportException {
    this.metastore = metastore;
    port = socket.getLocalPort();
    ThriftHiveMetastore.Iface handler =
        Reflection.newProxy(ThriftHiveMetastore.Iface.class, new Forwarder(metastore));
    server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .processor(new RetiredCalls(handler))
                .executorService(
                    Executors.newCachedThreadPool(
                        new ThreadFactoryBuilder()
                            .setDaemon(true)
                            .setNameFormat("forager-metastore-client-%d")
                            .build())));
    server.setServerEventHandler(clients);
    acceptor = new Thread(server::serve, "forager-metastore-server");
    acceptor.setDaemon(true);
  }

  /**
   * Returns once the server answers.
   *
   * @param host the address to listen on, or null for loopback
   * @param port 0 for any free port
   */
  public static MetastoreServer start(Path warehouse, @Nullable String host, int port) {
    return start(warehouse, host, port, Settings.NONE);
  }

  /** Takes Hadoop's settings too, for tables that lie on a cluster's file system. */
  public static MetastoreServer start(
      Path warehouse, @Nullable String host, int port, Settings settings) {
    Metastore metastore = EmbeddedMetastore.connect(warehouse, settings);
    try {
      InetAddress address =
          host == null ? InetAddress.getLoopbackAddress() : InetAddress.getByName(host);
      MetastoreServer started = new MetastoreServer(metastore, new ServerSocket(port, 0, address));
      started.acceptor.start();
      Uninterruptibles.awaitUninterruptibly(started.clients.accepting);
      return started;
    } catch (IOException | TTransportException | IllegalArgumentException e) {
      metastore.close();
      throw new ForagerException(
          "Cannot listen on %s:%d: %s.\nChoose another port or address."
              .formatted(host == null ? "localhost" : host, port, MetastoreFailures.reason(e)),
          e);
    }
  }

  public int port() {
    return port;
  }

  /** Waits until the server is closed. */
  public void await() throws InterruptedException {
    acceptor.join();
  }

  /** Cuts off the clients, lets the running call finish, and frees the warehouse. */
  @Override
  public void close() {
    server.stop();
    clients.disconnect();
    Uninterruptibles.joinUninterruptibly(acceptor);
    metastore.close();
  }

  /** Hands each call to the metastore's one thread. */
  private static final class Forwarder extends AbstractInvocationHandler {
    private final Metastore metastore;

    Forwarder(Metastore metastore) {
      this.metastore = metastore;
    }

    @Override
    protected @Nullable Object handleInvocation(
        Object proxy, Method method, @Nullable Object[] arguments) throws TException {
      // A client says this as it leaves, and Hive would close the store that all clients share.
      if (method.getName().equals("shutdown")) {
        return null;
      }
      return metastore.change(thrift -> call(thrift, method, arguments)).orElse(null);
    }

    private static Optional<Object> call(Object thrift, Method method, @Nullable Object[] arguments)
        throws TException {
      try {
        return Optional.ofNullable(method.invoke(thrift, arguments));
      } catch (ReflectiveOperationException e) {
        Throwable cause = e.getCause() == null ? e : e.getCause();
        if (cause instanceof IncompatibleMetastoreException) {
          // Each release serializes a filter its own way. Told this, the client prunes by itself.
          throw new TApplicationException(TApplicationException.UNKNOWN_METHOD, cause.getMessage());
        }
        Throwables.throwIfInstanceOf(cause, TException.class);
        throw new IllegalStateException(cause);
      }
    }
  }

  /** Knows the open connections, since Thrift's server would wait for each client to leave. */
  private static final class Clients implements TServerEventHandler {
    private final CountDownLatch accepting = new CountDownLatch(1);
    private final Set<TTransport> open = ConcurrentHashMap.newKeySet();
    private volatile boolean closing;

    void disconnect() {
      closing = true;
      open.forEach(TTransport::close);
    }

    @Override
    public void preServe() {
      accepting.countDown();
    }

    @Override
    public @Nullable ServerContext createContext(TProtocol input, TProtocol output) {
      open.add(input.getTransport());
      if (closing) {
        input.getTransport().close();
      }
      return null;
    }

    @Override
    public void deleteContext(ServerContext context, TProtocol input, TProtocol output) {
      open.remove(input.getTransport());
    }

    @Override
    public void processContext(ServerContext context, TTransport input, TTransport output) {}
  }
}
