package dev.forager.catalog;

import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Unsaved metastore records for tests. */
public final class SampleTables {
  private SampleTables() {}

  /** A text table {@code (n int, a string)} that owns its files, with string partition keys. */
  public static Table owned(TableName name, String... keys) {
    StorageDescriptor storage = new StorageDescriptor();
    storage.addToCols(new FieldSchema("n", "int", null));
    storage.addToCols(new FieldSchema("a", "string", null));
    storage.setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
    storage.setOutputFormat("org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
    storage.setSerdeInfo(
        new SerDeInfo(null, "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", new HashMap<>()));
    List<FieldSchema> fields = new ArrayList<>();
    for (String key : keys) {
      fields.add(new FieldSchema(key, "string", null));
    }
    Table table = new Table();
    table.setDbName(name.database());
    table.setTableName(name.table());
    table.setSd(storage);
    table.setPartitionKeys(fields);
    table.setTableType("EXTERNAL_TABLE");
    table.setParameters(new HashMap<>(Map.of("EXTERNAL", "TRUE", Tables.PURGE, "TRUE")));
    return table;
  }

  /** Creates the table and reads it back, with its location. */
  public static Table createIn(Catalog catalog, Table table) {
    catalog.createTable(table);
    return Tables.require(catalog, Tables.name(table));
  }

  /** The table with all its partitions. */
  public static Source source(Catalog catalog, Table table) {
    return Tables.source(catalog, table, catalog.partitionNames(Tables.name(table)));
  }

  public static java.nio.file.Path folder(Table table) {
    return java.nio.file.Path.of(table.getSd().getLocation().replaceFirst("^file:", ""));
  }
}
