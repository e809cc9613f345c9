package dev.forager.table.hive;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.source.FileSplits;
import dev.forager.source.SplitSource;
import dev.forager.storage.PartitionNames;
import dev.forager.table.CommitOutcome;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.Staging;
import dev.forager.table.TableHandle;
import dev.forager.table.WarehouseTable;
import dev.forager.table.hive.partition.BucketLayouts;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;

/** A table whose rows are the files in its folders, and whose commits go through a journal. */
public final class HiveTable implements WarehouseTable {
  /** The metastore's record, which for a new table is not yet stored. */
  public record Handle(Table record) implements TableHandle {
    @Override
    public WarehouseTable open(Catalog catalog, Configuration configuration) {
      return new HiveTable(record, catalog, configuration);
    }
  }

  private final Table record;
  private final TableName name;
  private final Catalog catalog;
  private final Commits commits;

  private HiveTable(Table record, Catalog catalog, Configuration configuration) {
    this.record = record;
    this.name = Tables.name(record);
    this.catalog = catalog;
    this.commits = new Commits(catalog, configuration);
  }

  /** It also gives views and the like, which refuse to be read or written. */
  public static Optional<TableHandle> find(Catalog catalog, TableName name) {
    return catalog.table(name).map(Handle::new);
  }

  @Override
  public TableHandle handle() {
    return new Handle(record);
  }

  @Override
  public boolean isTemporary() {
    return Tables.isTemporary(record);
  }

  @Override
  public boolean ownsFiles() {
    return Tables.ownsFiles(record);
  }

  @Override
  public List<String> partitionNames(List<String> values) {
    return values.stream().allMatch(String::isEmpty)
        ? catalog.partitionNames(name)
        : catalog.partitionNames(name, values);
  }

  @Override
  public Source source(List<String> partitions) {
    return Tables.source(catalog, record, partitions);
  }

  @Override
  public SplitSource splits(int number, Source source, Settings settings, FileSplits files) {
    return files.list(number, source, settings);
  }

  @Override
  public Target target(PartitionSpec partition, Target.Mode mode) {
    return Tables.target(record, PartitionSpecs.staticValues(partition, record), mode)
        .withBucketing(BucketLayouts.of(record));
  }

  @Override
  public void create() {
    catalog.createTable(record);
  }

  @Override
  public Staging stage(Target target, String loadId) {
    return commits.stage(target, loadId);
  }

  @Override
  public CommitOutcome commit(CommitRequest request) {
    return commits.attempt(request);
  }

  @Override
  public Optional<Committed> receipt(String loadId) {
    return commits.committed(whole(), loadId);
  }

  @Override
  public Optional<String> checkpoint(String key) {
    return commits.checkpoint(whole(), key);
  }

  @Override
  public void adopt(List<String> partitions) {
    if (isTemporary() && record.getPartitionKeysSize() > 0) {
      Table current = Tables.require(catalog, name);
      List<String> known = catalog.partitionNames(name);
      catalog.addPartitions(
          name,
          partitions.stream()
              .filter(each -> !known.contains(each))
              .map(each -> Tables.newPartition(current, PartitionNames.values(each)))
              .toList());
    }
  }

  @Override
  public void settle() {
    Tables.checkPlain(record);
    commits.settle(record);
  }

  @Override
  public List<String> recover() {
    return commits.recover(record);
  }

  @Override
  public List<String> abandon() {
    return commits.abandon(record);
  }

  private Target whole() {
    return Tables.target(record, List.of(), Target.Mode.APPEND);
  }
}
