package dev.forager.task;

import com.google.common.io.Closer;
import dev.forager.exec.exchange.Transport;
import dev.forager.source.StageTask;
import dev.forager.storage.Storage;
import dev.forager.task.shuffle.BlockStore;
import dev.forager.vector.BatchSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** A task of a one-source, one-target load whose batches come from the caller, on one thread. */
public final class FedTask implements BatchSink, Closeable {
  private final Closer closer = Closer.create();
  private final Load load;
  private final InsertWriter writer;
  private final Configuration configuration;
  private final BlockStore blocks;
  private final QueryTask query;
  private final BatchSink input;

  public FedTask(Load sent) {
    DistributedCache cache = DistributedCache.open(sent);
    closer.register(cache::close);
    load = cache.load();
    configuration = Storage.configuration(load.settings());
    writer =
        closer.register(
            new InsertWriter(
                load, 0, 0, configuration, Runtime.getRuntime().availableProcessors()));
    blocks = new BlockStore(load.query().stages());
    closer.register(blocks::close);
    query = open(0);
    input = query.input(0);
  }

  private QueryTask open(int stage) {
    TaskOutput output = TaskOutput.of(List.of(writer));
    Transport own = blocks.transport(new StageTask(stage, 0, List.of()), blocks::add);
    QueryTask task =
        new QueryTask(
            load.query(),
            stage,
            ThreadLocalRandom.current().nextLong(),
            configuration,
            output.through(own, output.concurrentTasks()));
    closer.register(task::close);
    return task;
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
    // A sorted table adds a stage, for which this task's own rows are enough.
    for (int stage = 1; stage < load.query().stages().stages().size(); stage++) {
      open(stage).read(new StageTask(stage, 0, List.of()));
    }
    return writer.finish();
  }

  /** Removes the files, unless the task has finished. */
  @Override
  public void close() throws IOException {
    closer.close();
  }
}
