package dev.forager.table.hive;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.storage.RecordJson;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.CommitOutcome;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.Replaced;
import dev.forager.table.Staging;
import dev.forager.table.StagingNotes;
import dev.forager.table.hive.journal.TableSite;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The staging of a {@code LOCAL} directory. A cluster's workers cannot reach that, so they write to
 * a shared folder, and the driver copies their files in and makes the commit.
 */
final class ExportRelay implements Staging {
  private static final String NOTE = "export";

  /** What the workers' commit step leaves for the driver's. */
  record Handover(List<StagedFile> files, boolean sourceEmpty, String record) {}

  private record Shared(TableSite site, Staging staging) {}

  private final Staging local;
  private final Target target;
  private final String loadId;
  private final Supplier<TableSite> sharedSite;
  private volatile @Nullable Shared shared;
  private boolean keepsShared;

  ExportRelay(Staging local, Target target, String loadId, Supplier<TableSite> sharedSite) {
    this.local = local;
    this.target = target;
    this.loadId = loadId;
    this.sharedSite = sharedSite;
  }

  /** The commit step on a worker. It makes nothing visible. */
  static Committed handOver(CommitRequest request, Configuration configuration) {
    Handover handover = new Handover(request.files(), request.sourceEmpty(), request.record());
    StagingNotes.put(request.staging(), NOTE, RecordJson.write(handover), configuration);
    return new Committed(request.loadId(), List.of(), request.record(), Replaced.NOTHING);
  }

  boolean isInUse() {
    return shared != null;
  }

  @Override
  public String folder() {
    Shared used = shared;
    return used == null ? local.folder() : used.staging.folder();
  }

  @Override
  public void mayOutliveDriver() {
    TableSite site = sharedSite.get();
    Staging staging =
        StorageFailures.getting(
            "stage " + target.name() + " in " + site.folder().path(),
            () -> new ExportArea(site).stage(loadId));
    shared = new Shared(site, staging);
    staging.mayOutliveDriver();
  }

  @Override
  public void leave() {
    throw new UsageException(
        "Cannot overwrite %s from a detached job: nothing stays on this machine to fetch the files. Leave out LOCAL."
            .formatted(target.name()));
  }

  /**
   * A job that writes to the shared folder cannot commit, so its files wait for {@link #release}.
   */
  @Override
  public void close() {
    if (shared == null) {
      local.close();
    }
  }

  /**
   * Commits what was handed over. If that fails the files stay, since the job may have overwritten
   * its own source.
   */
  CommitOutcome deliver(Settings settings, Function<CommitRequest, Committed> commit) {
    Shared from = Objects.requireNonNull(shared);
    CommitOutcome outcome =
        Commits.attempt(() -> {
          Handover handover =
              StagingNotes.get(folder(), NOTE, from.site.configuration())
                  .map(text -> RecordJson.read(text, Handover.class))
                  .orElseThrow(() ->
                      new ForagerException(
                          "Cannot fetch the files of %s: its job left no list of them."
                              .formatted(target.name())));
          return commit.apply(
              new CommitRequest(
                  loadId,
                  target,
                  local.folder(),
                  handover.files,
                  Set.of(),
                  settings,
                  handover.sourceEmpty,
                  List.of(),
                  Set.of(),
                  handover.record,
                  List.of(),
                  null));
        });
    if (outcome instanceof CommitOutcome.Failed failed) {
      keepsShared = true;
      return new CommitOutcome.Failed(
          "%s\nThe job's files are kept for seven days in %s."
              .formatted(failed.reason(), Printable.of(folder())));
    }
    return outcome;
  }

  void release() throws IOException {
    local.close();
    Shared used = shared;
    if (used != null && keepsShared) {
      used.staging.leave();
    } else if (used != null) {
      used.staging.close();
      new ExportArea(used.site).removeIfIdle();
    }
  }
}
