package dev.forager.table.hive;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Target;
import dev.forager.storage.PartitionNames;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Store;
import dev.forager.table.Committed;
import dev.forager.table.hive.commit.Change;
import dev.forager.table.hive.commit.Change.Incoming;
import dev.forager.table.hive.commit.Change.Origin;
import dev.forager.table.hive.commit.Refusals;
import dev.forager.table.hive.journal.Statistics;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.TableState;
import dev.forager.table.hive.partition.BucketLayouts;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/** Carries out {@code LOAD DATA}. */
final class FileLoader {
  private FileLoader() {}

  static LoadedFiles load(LoadDataRunner load, TableOperations operations) throws IOException {
    TableSite site = operations.site();
    Target target = load.target();
    Catalog catalog = site.catalog();
    if (!target.dynamicKeys().isEmpty()) {
      throw new ForagerException(
          "Cannot load files into %s without a value for its partition column %s. Add it to the PARTITION clause."
              .formatted(target.name(), target.dynamicKeys().get(0).name()));
    }
    Store.of(site.folder().path());
    Optional<Committed> earlier = operations.committed(load.loadId());
    if (earlier.isPresent()) {
      return new LoadedFiles(earlier.get(), List.of(), List.of());
    }
    Table table = Tables.require(catalog, target.name());
    String name = PartitionNames.name(target.partitionKeys(), target.staticValues());
    Path destination =
        TableState.readToWrite(catalog, table, List.of(name))
            .descriptor(name)
            .map(stored -> site.path(stored.location()))
            .orElse(site.folder().partition(name));
    InputFiles input = InputFiles.find(load, destination, site.disk(), site.configuration());
    Bucketing bucketing = BucketLayouts.of(table);
    if (bucketing != null) {
      for (Path file : input.files()) {
        BucketFileCheck.run(target, bucketing, file, site.configuration());
      }
    }
    Origin origin = load.transfer() == LoadDataRunner.Transfer.COPY ? Origin.COPIED : Origin.MOVED;
    List<Incoming> files =
        input.files().stream()
            .map(file -> new Incoming(file, origin, Statistics.UNKNOWN, Statistics.UNKNOWN))
            .toList();
    Committed committed =
        operations.stageAndCommit(
            Change.into(target, load.loadId(), files),
            Refusals.unchangedShape(table, target.withBucketing(bucketing)),
            FolderPermissions.EVERYONE);
    return new LoadedFiles(committed, texts(input.files()), texts(input.unfinished()));
  }

  private static List<String> texts(List<Path> paths) {
    return paths.stream().map(Path::toString).toList();
  }
}
