package dev.forager.task;

import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.sink.FileMerger;
import dev.forager.storage.Storage;
import dev.forager.table.hive.RejectsTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The step of a load that joins its small files. It makes nothing visible. */
public final class Merger {
  private final Load load;

  public Merger(Load load) {
    this.load = load;
  }

  /** The same rows in fewer files. {@code checkpoint} runs between merges, and may throw. */
  public Staged merge(Staged staged, Runnable checkpoint) {
    return staged.files().size() < 2
        ? staged
        : UserCode.with(load, whole -> new Merger(whole).mergeFiles(staged, checkpoint));
  }

  private Staged mergeFiles(Staged staged, Runnable checkpoint) throws IOException {
    Configuration configuration = Storage.configuration(load.settings());
    List<Staged.File> merged = new ArrayList<>();
    for (int i = 0; i < load.inserts().size(); i++) {
      Insert insert = load.inserts().get(i);
      for (Staged.Kind kind : Staged.Kind.values()) {
        boolean rows = kind == Staged.Kind.ROWS;
        Target target = rows ? insert.target() : insert.rejects().target();
        for (List<StagedFile> group : FileMerger.groups(target, staged.files(i, kind))) {
          checkpoint.run();
          String folder =
              rows ? insert.staging() : RejectsTable.stagingFolder(insert.staging(), configuration);
          StagedFile file = FileMerger.merge(target, group, folder, load.settings(), configuration);
          merged.add(new Staged.File(i, kind, file));
        }
      }
    }
    return staged.withFiles(merged);
  }
}
