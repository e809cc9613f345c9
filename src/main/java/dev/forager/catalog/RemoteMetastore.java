package dev.forager.catalog;

import dev.forager.error.ForagerException;
import dev.forager.plan.Settings;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** A connection to a Thrift metastore, which is opened again when it has been lost. */
final class RemoteMetastore implements Metastore {
  /** Long enough for a server's pause for garbage collection, short enough to wait for. */
  private static final String PATIENCE = "10s";

  private final String uris;
  private final Configuration configuration;
  private @Nullable HCatalogClient client;

  RemoteMetastore(String uris, Settings settings) {
    this.uris = uris;
    configuration = Storage.configuration(settings);
    MetastoreConf.setVar(configuration, ConfVars.THRIFT_URIS, uris);
    setDefault(ConfVars.THRIFT_CONNECTION_RETRIES, "1");
    setDefault(ConfVars.CLIENT_CONNECT_RETRY_DELAY, "0s");
    setDefault(ConfVars.CLIENT_CONNECTION_TIMEOUT, PATIENCE);
    connected();
  }

  private void setDefault(ConfVars setting, String value) {
    if (configuration.get(setting.getHiveName()) == null) {
      configuration.setIfUnset(setting.getVarname(), value);
    }
  }

  @Override
  public <T> T read(Call<T> call) throws TException {
    boolean mayBeStale = client != null;
    try {
      return attempt(call);
    } catch (TTransportException e) {
      if (!mayBeStale) {
        throw lost(e);
      }
      return read(call);
    }
  }

  @Override
  public <T> T change(Call<T> call) throws TException {
    // Finds a connection that died while idle, before the outcome of a change is in doubt.
    read(ThriftHiveMetastore.Iface::getStatus);
    try {
      return attempt(call);
    } catch (TTransportException e) {
      throw lost(e);
    }
  }

  private <T> T attempt(Call<T> call) throws TException {
    try {
      return call.on(connected().thrift());
    } catch (TTransportException e) {
      close();
      throw e;
    }
  }

  private ForagerException lost(TTransportException failure) {
    return new ForagerException(
        "Lost the connection to the metastore at %s: %s.\nRun the job again when it is back."
            .formatted(uris, MetastoreFailures.reason(failure)),
        failure);
  }

  private HCatalogClient connected() {
    if (client == null) {
      try {
        probe();
        client = HCatalogClient.open(HCatalogClient.configure(configuration));
      } catch (TException | IOException | RuntimeException e) {
        throw new ForagerException(
            "Cannot connect to the metastore at %s: %s.\n%s"
                .formatted(uris, MetastoreFailures.reason(e), remedy()),
            e);
      }
    }
    return client;
  }

  /**
   * A real call may take minutes, so the working connection has a long timeout. This one has a
   * short timeout, for a port where something listens that does not answer.
   */
  private void probe() throws TException, IOException {
    Configuration impatient = new Configuration(configuration);
    long millis =
        MetastoreConf.getTimeVar(
            configuration, ConfVars.CLIENT_CONNECTION_TIMEOUT, TimeUnit.MILLISECONDS);
    MetastoreConf.setTimeVar(
        impatient, ConfVars.CLIENT_SOCKET_TIMEOUT, millis, TimeUnit.MILLISECONDS);
    MetastoreConf.setBoolVar(impatient, ConfVars.EXECUTE_SET_UGI, false);
    try (HCatalogClient probe = HCatalogClient.open(HCatalogClient.configure(impatient))) {
      probe.thrift().getStatus();
    }
  }

  private String remedy() {
    return MetastoreConf.getBoolVar(configuration, ConfVars.USE_THRIFT_SASL)
        ? "Check that it runs there, and that you hold a Kerberos ticket (kinit)."
        : "Check that it runs there. If it uses Kerberos or TLS, set HIVE_CONF_DIR and"
            + " HADOOP_CONF_DIR to the cluster's settings.";
  }

  @Override
  public void close() {
    if (client != null) {
      client.close();
      client = null;
    }
  }
}
