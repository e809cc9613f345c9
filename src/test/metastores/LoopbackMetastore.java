import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Scanner;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * Serves the metastore of whichever Hive release is on the class path, from the working folder, and
 * prints its port. Hive's own launcher is not used because before Hive 4 it listens on every
 * address. The arguments are settings, KEY=VALUE. Each line of input is SQL for its database, and
 * the process ends when the input does.
 */
public final class LoopbackMetastore {
  public static void main(String[] arguments) throws Exception {
    // Hive logs to the output, which nobody reads after the port.
    PrintStream out = System.out;
    System.setOut(System.err);
    HiveConf settings = new HiveConf();
    settings.set("hive.hmshandler.retry.interval", "0ms");
    settings.set("hive.metastore.warehouse.dir", "file:" + Path.of("warehouse").toAbsolutePath());
    settings.set("hive.metastore.schema.verification", "false");
    settings.set("datanucleus.schema.autoCreateAll", "true");
    for (String setting : arguments) {
      String[] pair = setting.split("=", 2);
      settings.set(pair[0], pair[1]);
    }
    Field handler = HiveMetaStoreClient.class.getDeclaredField("client");
    handler.setAccessible(true);
    ThriftHiveMetastore.Iface metastore =
        (ThriftHiveMetastore.Iface) handler.get(new HiveMetaStoreClient(settings));

    ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    TThreadPoolServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .processor(new ThriftHiveMetastore.Processor<>(metastore)));
    new Thread(server::serve).start();
    out.println("port " + socket.getLocalPort());
    try (Scanner input = new Scanner(System.in, StandardCharsets.UTF_8)) {
      while (input.hasNextLine()) {
        String sql = input.nextLine();
        try (Connection database =
            DriverManager.getConnection(settings.get("javax.jdo.option.ConnectionURL"))) {
          out.println("changed " + database.createStatement().executeUpdate(sql));
        }
      }
    } finally {
      System.exit(0);
    }
  }
}
