package dev.forager.catalog;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.ConfigValSecurityException;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;

/**
 * Since Hive 3, a server may keep external tables, as all of ours are, under a root of their own.
 */
final class WarehouseRoots {
  private WarehouseRoots() {}

  /** Hive 4's rule: the database's folder, unless that lies under the root of managed tables. */
  static String tablesFolder(ThriftHiveMetastore.Iface thrift, Database database)
      throws TException {
    Path folder = new Path(database.getLocationUri());
    String external = setting(thrift, "hive.metastore.warehouse.external.dir");
    if (external.isEmpty() || !liesIn(folder, setting(thrift, "hive.metastore.warehouse.dir"))) {
      return folder.toString();
    }
    Path root = new Path(folder, external);
    return database.getName().equals(Warehouse.DEFAULT_DATABASE_NAME)
        ? root.toString()
        : new Path(root, database.getName() + ".db").toString();
  }

  private static boolean liesIn(Path folder, String root) {
    return !root.isEmpty()
        && (folder.toUri().getPath() + "/").startsWith(new Path(root).toUri().getPath() + "/");
  }

  private static String setting(ThriftHiveMetastore.Iface thrift, String name) throws TException {
    try {
      return thrift.get_config_value(name, "").strip();
    } catch (ConfigValSecurityException | TApplicationException withheld) {
      return "";
    }
  }
}
