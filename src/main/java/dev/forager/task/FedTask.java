package dev.forager.task;

import com.google.common.io.Closer;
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
  private final QueryTask query;
  private final BatchSink input;

  public FedTask(Load sent) {
    DistributedCache cache = DistributedCache.open(sent);
    closer.register(cache::close);
    load = cache.load();
    Configuration configuration = Storage.configuration(load.settings());
    writer =
        closer.register(
            new InsertWriter(
                load, 0, 0, configuration, Runtime.getRuntime().availableProcessors()));
    query = new QueryTask(load.query(), 0, configuration, TaskOutput.of(List.of(writer)));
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
