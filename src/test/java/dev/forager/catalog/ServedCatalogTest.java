package dev.forager.catalog;

import static dev.forager.catalog.SampleTables.createIn;
import static dev.forager.catalog.SampleTables.folder;
import static dev.forager.catalog.SampleTables.owned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.embedded.MetastoreServer;
import dev.forager.error.ForagerException;
import dev.forager.plan.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract over Thrift, against an embedded warehouse that is being served. */
class ServedCatalogTest extends StoredCatalogContract {
  private Path warehouse;
  private MetastoreServer server;

  @BeforeAll
  void start(@TempDir Path folder) {
    warehouse = folder;
    server = MetastoreServer.start(warehouse, null, 0);
    catalog = connect(server.port(), Settings.NONE);
  }

  @AfterAll
  void stop() {
    server.close();
    catalog.close();
  }

  private static Catalog connect(int port, Settings settings) {
    return Catalogs.open(new CatalogAddress.Remote("thrift://127.0.0.1:" + port), settings);
  }

  @Test
  void servesSeveralClientsAtOnce() {
    Table table = createIn(catalog, owned(named("shared"), "k"));
    IntStream.range(0, 4)
        .mapToObj(client ->
            CompletableFuture.runAsync(
                () -> {
                  try (Catalog own = connect(server.port(), Settings.NONE)) {
                    for (int i = 0; i < 5; i++) {
                      own.addPartitions(
                          named("shared"),
                          List.of(Tables.newPartition(table, List.of(client + "-" + i))));
                    }
                  }
                },
                work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(catalog.partitionNames(named("shared"))).hasSize(20);
  }

  /** These calls load classes that none of Forager's own do. */
  @Test
  void answersTheCallsThatHiveMakesToListTablesAndPrunePartitions() throws Exception {
    Table table = createIn(catalog, owned(named("pruned"), "k"));
    catalog.addPartitions(
        named("pruned"),
        List.of(
            Tables.newPartition(table, List.of("a")), Tables.newPartition(table, List.of("b"))));
    ExprNodeGenericFuncDesc filter =
        new ExprNodeGenericFuncDesc(
            TypeInfoFactory.booleanTypeInfo,
            new GenericUDFOPEqual(),
            Arrays.asList(
                new ExprNodeColumnDesc(TypeInfoFactory.stringTypeInfo, "k", "pruned", true),
                new ExprNodeConstantDesc("b")));
    Configuration settings = new Configuration();
    settings.set("hive.metastore.uris", "thrift://127.0.0.1:" + server.port());
    try (HiveMetaStoreClient hive = new HiveMetaStoreClient(settings)) {
      List<Partition> found = new ArrayList<>();
      hive.listPartitionsByExpr(
          "default",
          "pruned",
          SerializationUtilities.serializeObjectWithTypeInformation(filter),
          null,
          (short) -1,
          found);

      assertThat(found).map(Partition::getValues).containsExactly(List.of("b"));
      assertThat(hive.getTables("default", "prun*")).containsExactly("pruned");
    }
  }

  @Test
  void opensALostConnectionAgain() throws InterruptedException {
    MetastoreServer first = MetastoreServer.start(warehouse, null, 0);
    int port = first.port();
    try (Catalog idle = connect(port, Settings.NONE);
        Catalog busy = connect(port, Settings.NONE)) {
      first.close();
      first.await();
      assertThatThrownBy(busy::databaseNames)
          .isInstanceOf(ForagerException.class)
          .hasMessageContainingAll("thrift://127.0.0.1:" + port, "Connection refused")
          .hasMessageNotContaining("\tat ");

      try (MetastoreServer second = MetastoreServer.start(warehouse, null, port)) {
        idle.createTable(owned(named("after")));
        assertThat(busy.table(named("after"))).isPresent();
      }
    }
  }

  @Test
  void givesUpOnAPortThatDoesNotAnswer() throws IOException {
    Settings impatient = Settings.NONE.with("hive.metastore.client.connection.timeout", "200ms");
    try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> connect(mute.getLocalPort(), impatient))
          .hasMessageContainingAll("Cannot connect to the metastore", "timed out");
    }
  }

  @Test
  void refusesAPortThatIsTaken() {
    assertThatThrownBy(() -> MetastoreServer.start(warehouse, null, server.port()))
        .hasMessageContainingAll("Cannot listen on localhost:" + server.port(), "in use");
  }
}
