package dev.forager.table.hive;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.table.Checkpoint;
import dev.forager.table.CommitRequest;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.Table;

/** The parts of a {@link CommitRequest} that most tests leave as they are. */
public final class Request {
  Settings settings = Settings.NONE;
  boolean sourceEmpty;
  boolean readsTarget;
  public String record = "";
  public List<Checkpoint> checkpoints = List.of();
  Table newTable;

  static CommitRequest of(String loadId, Target target, String staging, List<StagedFile> files) {
    return new Request().build(loadId, target, staging, files);
  }

  /** The load and files of a plain request, with other parts. */
  public static CommitRequest changed(CommitRequest plain, Consumer<Request> change) {
    Request parts = new Request();
    change.accept(parts);
    return parts.build(plain.loadId(), plain.target(), plain.staging(), plain.files());
  }

  private CommitRequest build(
      String loadId, Target target, String staging, List<StagedFile> files) {
    return new CommitRequest(
        loadId,
        target,
        staging,
        files,
        Set.of(),
        settings,
        sourceEmpty,
        readsTarget
            ? List.of(new Source(target.name(), List.of(), List.of(), List.of(), false))
            : List.of(),
        Set.of(),
        record,
        checkpoints,
        newTable == null ? null : new HiveTable.Handle(newTable));
  }
}
