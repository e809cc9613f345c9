package dev.forager.catalog.embedded;

import dev.forager.plan.Settings;
import dev.forager.storage.Storage;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;

/** The settings of an embedded metastore. */
final class EmbeddedSettings {
  /** A cluster's settings for its own metastore, which must not reach ours. */
  private static final Pattern FOREIGN =
      Pattern.compile("(hive|metastore|javax\\.jdo|datanucleus|hikaricp)\\.");

  private EmbeddedSettings() {}

  static Configuration of(DerbyDatabase database, String root, Settings settings) {
    Configuration configuration = new Configuration(false);
    for (Map.Entry<String, String> entry : Storage.configuration(settings)) {
      if (!FOREIGN.matcher(entry.getKey()).lookingAt()) {
        configuration.set(entry.getKey(), entry.getValue());
      }
    }
    database.describeIn(configuration);
    Map.of(
            ConfVars.WAREHOUSE, root,
            ConfVars.RAW_STORE_IMPL, EmbeddedStore.class.getName(),
            ConfVars.METASTORE_METADATA_TRANSFORMER_CLASS, RenamingTransformer.class.getName(),
            ConfVars.SCHEMA_VERIFICATION, "false",
            ConfVars.HMS_HANDLER_ATTEMPTS, "1",
            ConfVars.HMS_HANDLER_INTERVAL, "0ms",
            ConfVars.CONNECTION_POOLING_MAX_CONNECTIONS, "2",
            ConfVars.AGGREGATE_STATS_CACHE_ENABLED, "false")
        .forEach((setting, value) -> configuration.set(setting.getVarname(), value));
    MetastoreConf.setVar(configuration, ConfVars.THRIFT_URIS, "");
    // Spares a search of every jar for mapping files that Hive does not have.
    configuration.setBoolean("datanucleus.metadata.supportORM", false);
    // Spares a walk over all stored objects at each commit; Hive leaves none unreachable.
    configuration.setBoolean("datanucleus.persistenceByReachabilityAtCommit", false);
    return configuration;
  }
}
