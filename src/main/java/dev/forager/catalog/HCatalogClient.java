package dev.forager.catalog;

import java.io.IOException;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hive.hcatalog.common.HCatUtil;

/**
 * HCatalog's metastore client, and the Thrift interface inside it. The client sets up the
 * transport, SASL and TLS, but its own methods make calls that only Hive 4 servers know, so the
 * calls are made on the inner interface, which it does not expose.
 */
public record HCatalogClient(HiveMetaStoreClient client, ThriftHiveMetastore.Iface thrift)
    implements AutoCloseable {
  /** Only the given settings count, not whatever hive-site.xml Hive finds by itself. */
  public static HiveConf configure(Configuration settings) {
    HiveConf hive = new HiveConf(new Configuration(false), HiveConf.class);
    HCatUtil.copyConf(settings, hive);
    return hive;
  }

  // The successor of getHiveClient repeats failed calls unasked, changes included.
  @SuppressWarnings("deprecation")
  public static HCatalogClient open(HiveConf hive) throws MetaException, IOException {
    HiveMetaStoreClient client = HCatUtil.getHiveClient(hive);
    try {
      return new HCatalogClient(
          client, (ThriftHiveMetastore.Iface) FieldUtils.readField(client, "client", true));
    } catch (IllegalAccessException e) {
      client.close();
      throw new IllegalStateException("Hive's metastore client has changed", e);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
