package dev.forager.table.hive;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Directory;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.source.FileSplits;
import dev.forager.source.SplitSource;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Host;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.storage.disk.Store;
import dev.forager.table.CommitOutcome;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.LoadIds;
import dev.forager.table.Staging;
import dev.forager.table.TableHandle;
import dev.forager.table.WarehouseTable;
import dev.forager.table.hive.commit.Change;
import dev.forager.table.hive.commit.Committer;
import dev.forager.table.hive.commit.ExportedFiles;
import dev.forager.table.hive.journal.Claims;
import dev.forager.table.hive.journal.JournalEntry.Receipt;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.replay.Recovery;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The folder of an {@code INSERT OVERWRITE DIRECTORY}: a table that can only be overwritten, and
 * that no metastore knows. It commits through a journal, as a {@link HiveTable} does.
 */
public final class ExportFolder implements WarehouseTable {
  /** With the full path, since a worker has another working directory. */
  private record ExportHandle(TableName name, String location, boolean relayed)
      implements TableHandle {
    @Override
    public WarehouseTable open(Catalog catalog, Configuration configuration) {
      return new ExportFolder(
          new TableSite(name, location, catalog, configuration, Host.real(configuration)), relayed);
    }
  }

  private final TableSite site;
  private final TableName name;
  private final boolean commitsToRelay;

  private @Nullable ExportRelay relay;
  private boolean staged;
  private boolean madeFolder;

  ExportFolder(TableSite site, boolean commitsToRelay) {
    this.site = site;
    this.name = site.folder().name();
    this.commitsToRelay = commitsToRelay;
  }

  /** Empty unless the name stands for a {@link Directory}. */
  public static Optional<TableHandle> find(TableName name, Configuration configuration) {
    return Directory.of(name)
        .map(directory ->
            new ExportHandle(
                name,
                directory.local()
                    ? Storage.qualifyLocal(directory.path(), configuration)
                    : Storage.qualify(directory.path(), configuration),
                false));
  }

  /** The folder for a load to write, with the columns and the format of the descriptor. */
  public Target target(Descriptor format) {
    return new Target(
        name,
        format.at(site.folder().path().toString()),
        List.of(),
        List.of(),
        Target.Mode.OVERWRITE,
        false);
  }

  /**
   * Refuses a folder that a statement with these sources must not overwrite. It changes nothing.
   */
  public void check(List<Source> sources) {
    Store.of(site.folder().path());
    StorageFailures.doing(doing(), () -> ExportedFiles.check(site, sources));
  }

  /** Whether the two are one folder, or one lies in the other, by whatever links. */
  public boolean overlaps(ExportFolder other) {
    return StorageFailures.getting(
        doing(),
        () -> {
          Path own = Claims.real(site.disk(), site.folder().path());
          Path others = Claims.real(site.disk(), other.site.folder().path());
          return TableFolder.isWithin(own, others) || TableFolder.isWithin(others, own);
        });
  }

  @Override
  public TableHandle handle() {
    return new ExportHandle(
        name, site.folder().path().toString(), relay != null && relay.isInUse());
  }

  @Override
  public Staging stage(Target target, String loadId) {
    return StorageFailures.getting(
        doing(),
        () -> {
          madeFolder = site.disk().status(site.folder().path()).isEmpty();
          staged = true;
          Staging own = new ExportArea(site).stage(loadId);
          if (!Directory.of(name).orElseThrow().local()) {
            return own;
          }
          relay = new ExportRelay(own, target, loadId, this::sharedSite);
          return relay;
        });
  }

  /** The database's folder is one that both the workers and this process can reach. */
  private TableSite sharedSite() {
    Catalog catalog = site.catalog();
    String folder =
        catalog.tablesFolder(
            catalog
                .database(name.database())
                .orElseThrow(() -> Tables.noDatabase(name.database())));
    return new TableSite(name, folder, catalog, site.configuration(), site.host());
  }

  @Override
  public CommitOutcome commit(CommitRequest request) {
    return Commits.attempt(() ->
        commitsToRelay
            ? ExportRelay.handOver(request, site.configuration())
            : commit(Change.of(request, null), request.staging()));
  }

  private Committed commit(Change change, String staging) {
    Path own = Storage.child(site.folder().staging(), new Path(staging).getName());
    return StorageFailures.getting(doing(), () -> new Committer(site).commit(change, own));
  }

  /**
   * Brings a cluster's files into a {@code LOCAL} directory, once its job has committed. Empty if
   * the job wrote the directory itself.
   */
  public Optional<CommitOutcome> fetch(Settings settings) {
    ExportRelay from = relay;
    if (from == null || !from.isInUse()) {
      return Optional.empty();
    }
    return Optional.of(
        from.deliver(
            settings, request -> commit(Change.of(request, null).copying(), request.staging())));
  }

  /**
   * Ends the load, and takes away what is not the export itself.
   *
   * @param statementId that of the load's statement; a run keeps its receipts for its retries
   */
  public void release(String statementId) {
    if (!staged) {
      return;
    }
    try {
      if (relay != null) {
        relay.release();
      }
      ExportArea area = new ExportArea(site);
      boolean written = area.hasCommits();
      if (!written || !LoadIds.isOfRun(statementId)) {
        area.removeIfIdle();
      }
      if (madeFolder && !written) {
        site.disk().deleteIfEmpty(site.folder().path());
      }
    } catch (IOException e) {
      // The load's outcome stands. What is left is hidden, and the next export removes it.
    }
  }

  @Override
  public Optional<Committed> receipt(String loadId) {
    return StorageFailures.getting(
        doing(),
        () -> {
          if (Store.find(site.folder().path()).isEmpty()
              || site.disk().status(site.folder().own()).isEmpty()) {
            return Optional.empty();
          }
          new Recovery(site).settle();
          return site.journal().receipt(loadId).map(Receipt::committed);
        });
  }

  @Override
  public boolean isTemporary() {
    return false;
  }

  @Override
  public boolean ownsFiles() {
    return false;
  }

  @Override
  public Optional<String> checkpoint(String key) {
    return Optional.empty();
  }

  /** It has no partitions. */
  @Override
  public void adopt(List<String> partitions) {}

  /** The next export settles it, when it looks for its receipt. */
  @Override
  public void settle() {}

  @Override
  public List<String> partitionNames(List<String> values) {
    throw noTable();
  }

  @Override
  public Source source(List<String> partitions) {
    throw noTable();
  }

  @Override
  public SplitSource splits(int number, Source source, Settings settings, FileSplits files) {
    throw noTable();
  }

  @Override
  public Target target(PartitionSpec partition, Target.Mode mode) {
    throw noTable();
  }

  @Override
  public void create() {
    throw noTable();
  }

  @Override
  public List<String> recover() {
    throw noTable();
  }

  @Override
  public List<String> abandon() {
    throw noTable();
  }

  private ForagerException noTable() {
    return new UsageException(
        "Cannot use " + name + " as a table. Create an external table with that LOCATION.");
  }

  private String doing() {
    return "overwrite " + name;
  }
}
