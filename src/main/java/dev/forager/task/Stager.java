package dev.forager.task;

import com.google.common.io.Closer;
import dev.forager.exec.exchange.Transport;
import dev.forager.plan.Split;
import dev.forager.plan.TableName;
import dev.forager.source.StageTask;
import dev.forager.source.account.ScanProgress;
import dev.forager.source.account.ScanResult;
import dev.forager.storage.Storage;
import dev.forager.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** The step of a load that writes its rows. It makes nothing visible. */
public final class Stager {
  private final Load load;

  public Stager(Load load) {
    this.load = load;
  }

  /**
   * Runs a task, and writes the rows and the rejects that it gives.
   *
   * @param concurrentTasks how many tasks share this JVM's heap
   */
  public Staged write(
      StageTask task, Transport blocks, int concurrentTasks, ScanProgress progress) {
    return UserCode.with(
        load, whole -> new Stager(whole).writeRows(task, blocks, concurrentTasks, progress));
  }

  private Staged writeRows(
      StageTask task, Transport blocks, int concurrentTasks, ScanProgress progress)
      throws IOException {
    Configuration configuration = Storage.configuration(load.settings());
    int inserts = load.inserts().size();
    try (Closer closer = Closer.create()) {
      List<InsertWriter> writers = new ArrayList<>();
      Map<TableName, InsertWriter> onePerTable = new LinkedHashMap<>();
      for (int i = 0; i < inserts; i++) {
        writers.add(
            closer.register(
                new InsertWriter(load, i, task.index(), configuration, concurrentTasks * inserts)));
        onePerTable.putIfAbsent(load.inserts().get(i).target().name(), writers.get(i));
      }
      BatchSink rejects =
          batch -> {
            for (InsertWriter writer : onePerTable.values()) {
              writer.reject(batch);
            }
          };
      List<ScanResult> scans;
      TaskOutput output =
          TaskOutput.of(writers)
              .withRejects(rejects)
              .withProgress(progress)
              .through(blocks, concurrentTasks);
      try (QueryTask query = new QueryTask(load.query(), task, configuration, output)) {
        scans = query.read(task);
      }
      List<Staged> parts = new ArrayList<>();
      for (InsertWriter writer : writers) {
        parts.add(writer.finish());
      }
      boolean hasRejects = Staged.sum(parts).hasRejects();
      parts.add(new Staged(List.of(), List.of(), scans, hasRejects ? inputsOf(task) : List.of()));
      return Staged.sum(parts);
    }
  }

  private static List<String> inputsOf(StageTask task) {
    return task.splits().stream().map(Split::input).distinct().toList();
  }
}
