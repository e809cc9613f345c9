package dev.forager.catalog;

import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;

/** A way to make Thrift calls on one metastore. */
public interface Metastore extends AutoCloseable {
  /** One or more Thrift calls. */
  interface Call<T> {
    T on(ThriftHiveMetastore.Iface thrift) throws TException;
  }

  /** Makes a call that does no harm when it is repeated. */
  <T> T read(Call<T> call) throws TException;

  /** Makes a call at most once. */
  <T> T change(Call<T> call) throws TException;

  @Override
  void close();
}
