package dev.forager.task;

import com.google.common.io.Closer;
import dev.forager.exec.QueryRun;
import dev.forager.exec.udf.Functions;
import dev.forager.storage.Storage;
import dev.forager.vector.BatchSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** A task of a one-source, one-target load whose batches come from the caller, on one thread. */
public final class FedTask implements BatchSink, Closeable {
  private final Closer closer = Closer.create();
  private final Load load;
  private final InsertWriter writer;
  private final QueryRun query;
  private final BatchSink input;

  public FedTask(Load sent) {
    DistributedCache parcel = DistributedCache.open(sent);
    closer.register(parcel::close);
    load = parcel.load();
    Configuration configuration = Storage.configuration(load.settings());
    writer =
        closer.register(
            new InsertWriter(load, 0, configuration, Runtime.getRuntime().availableProcessors()));
    Functions functions = Functions.open(load.query().environment(), configuration);
    closer.register(functions::close);
    query =
        QueryRun.open(
            List.of(new QueryRun.Output(load.query().outputs().get(0), writer)), functions);
    closer.register(query::close);
    input = query.input(0);
  }

  /** The load with all its settings. */
  public Load load() {
    return load;
  }

  @Override
  public void accept(VectorizedRowBatch batch) throws IOException {
    input.accept(batch);
  }

  public Staged finish() throws IOException {
    query.finish();
    return writer.finish();
  }

  /** Removes the files, unless the task has finished. */
  @Override
  public void close() throws IOException {
    closer.close();
  }
}
