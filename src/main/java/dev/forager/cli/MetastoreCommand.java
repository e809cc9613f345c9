package dev.forager.cli;

import dev.forager.catalog.SiteFiles;
import dev.forager.catalog.embedded.MetastoreServer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code forager metastore}. */
@Command(
    name = "metastore",
    description = "Serves an embedded warehouse over Thrift, to clusters and other engines.",
    usageHelpWidth = 100)
final class MetastoreCommand implements Callable<Integer> {
  private final Streams streams;
  private final StopSignal signal;

  @Mixin final CommonOptions common = new CommonOptions();

  @Option(names = "--warehouse", paramLabel = "DIR", description = "Default: ./warehouse")
  Path warehouse = Path.of("warehouse");

  @Option(names = "--port", paramLabel = "N", description = "0 takes a free one. Default: 9083")
  int port = 9083;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Listen here instead of on loopback. The server asks for no credentials.")
  @Nullable String host;

  MetastoreCommand(Streams streams, StopSignal signal) {
    this.streams = streams;
    this.signal = signal;
  }

  @Override
  public Integer call() throws InterruptedException {
    try (MetastoreServer server = MetastoreServer.start(warehouse, host, port, SiteFiles.read())) {
      CountDownLatch stop = new CountDownLatch(1);
      signal.onSignal(stop::countDown);
      streams
          .err()
          .printf(
              "Serving %s at thrift://%s:%s%n",
              warehouse, host == null ? "127.0.0.1" : host, server.port());
      stop.await();
    }
    return 0;
  }
}
