import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.*;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hive.common.util.HiveVersionInfo;

/**
 * Works on the table default.t (n int) PARTITIONED BY (k string), with the partitions a and b,
 * through the client of Hive 2.3 or 3.1, and prints what it is told. The argument is the server.
 */
public final class OldClient {
  private static final short ALL = -1;

  public static void main(String[] arguments) throws Exception {
    HiveConf settings = new HiveConf();
    settings.set("hive.metastore.uris", arguments[0]);
    HiveMetaStoreClient hive = new HiveMetaStoreClient(settings);
    Table table = hive.getTable("default", "t");
    print("exists", hive.tableExists("default", "t"), hive.tableExists("default", "absent"));
    print("tables", hive.getTableObjectsByName("default", List.of("t", "absent")).size());
    print("schema", hive.getSchema("default", "t").size());
    partitions(hive);
    statistics(hive);
    creations(hive, table);
    hive.dropTable("default", "t");
    print("left", hive.getAllTables("default"));
    hive.close();
  }

  private static void partitions(HiveMetaStoreClient hive) throws Exception {
    Partition added = hive.appendPartition("default", "t", List.of("c"));
    added.putToParameters("numRows", "0");
    hive.alter_partition("default", "t", added, null);
    InsertEventRequestData files = new InsertEventRequestData(List.of("f"));
    FireEventRequest event = new FireEventRequest(true, FireEventRequestData.insertData(files));
    event.setDbName("default");
    event.setTableName("t");
    hive.fireListenerEvent(event);
    print("filtered", hive.listPartitionsByFilter("default", "t", "k > 'a'", ALL).size());
    print("pruned", pruned(hive));
    hive.dropPartition("default", "t", List.of("c"), true);
    print("partitions", hive.listPartitionNames("default", "t", ALL));
  }

  /** As Hive's planner does it. */
  private static int pruned(HiveMetaStoreClient hive) throws Exception {
    ExprNodeGenericFuncDesc filter =
        new ExprNodeGenericFuncDesc(
            TypeInfoFactory.booleanTypeInfo,
            new GenericUDFOPEqual(),
            Arrays.asList(
                new ExprNodeColumnDesc(TypeInfoFactory.stringTypeInfo, "k", "t", true),
                new ExprNodeConstantDesc("b")));
    // Hive 3.1 cannot serialize a filter on Java 17, so it sends bytes that the server cannot read.
    byte[] bytes =
        HiveVersionInfo.getVersion().startsWith("2.")
            ? SerializationUtilities.serializeExpressionToKryo(filter)
            : new byte[] {1, 0};
    List<Partition> found = new ArrayList<>();
    try {
      hive.listPartitionsByExpr("default", "t", bytes, "__HIVE_DEFAULT_PARTITION__", ALL, found);
      return found.size();
    } catch (IMetaStoreClient.IncompatibleMetastoreException e) {
      return hive.getPartitionsByNames("default", "t", List.of("k=b")).size();
    }
  }

  private static void statistics(HiveMetaStoreClient hive) throws Exception {
    ColumnStatisticsDesc owner = new ColumnStatisticsDesc(false, "default", "t");
    owner.setPartName("k=a");
    ColumnStatisticsData data = ColumnStatisticsData.longStats(new LongColumnStatsData(3, 1));
    ColumnStatistics statistics =
        new ColumnStatistics(owner, List.of(new ColumnStatisticsObj("n", "int", data)));
    hive.setPartitionColumnStatistics(new SetPartitionsStatsRequest(List.of(statistics)));
    List<String> names = List.of("k=a");
    List<String> columns = List.of("n");
    AggrStats sum = hive.getAggrColStatsFor("default", "t", columns, names);
    print("nulls", sum.getColStats().get(0).getStatsData().getLongStats().getNumNulls());
    print("statistics", hive.getPartitionColumnStatistics("default", "t", names, columns).size());
    hive.deletePartitionColumnStatistics("default", "t", "k=a", "n");
    print("statistics", hive.getPartitionColumnStatistics("default", "t", names, columns).size());
  }

  private static void creations(HiveMetaStoreClient hive, Table model) throws Exception {
    hive.createDatabase(new Database("d", null, null, new HashMap<>()));
    Table table = new Table();
    table.setDbName("d");
    table.setTableName("made");
    table.setTableType("MANAGED_TABLE");
    table.setSd(model.getSd().deepCopy());
    table.getSd().unsetLocation();
    table.setParameters(new HashMap<>());
    hive.createTable(table);
    Table renamed = hive.getTable("d", "made");
    renamed.setTableName("renamed");
    hive.alter_table("d", "made", renamed);
    print("made", hive.getAllTables("d"));
    print("keys", hive.getPrimaryKeys(new PrimaryKeysRequest("d", "renamed")));
    hive.createFunction(
        new Function("f", "d", "F", "ann", PrincipalType.USER, 0, FunctionType.JAVA, List.of()));
    print("functions", hive.getAllFunctions().getFunctionsSize());
    hive.dropFunction("d", "f");
    hive.dropDatabase("d", true, false, true);
    print("databases", hive.getAllDatabases());
  }

  private static void print(String label, Object... values) {
    System.out.println("> " + label + " " + Arrays.toString(values));
  }
}
