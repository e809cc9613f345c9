package dev.forager.table.hive.commit;

import dev.forager.plan.Descriptor;
import dev.forager.storage.Storage;
import dev.forager.table.hive.commit.Change.Effect;
import dev.forager.table.hive.commit.Change.Option;
import dev.forager.table.hive.journal.Claim;
import dev.forager.table.hive.journal.Claims;
import dev.forager.table.hive.journal.Lease;
import dev.forager.table.hive.journal.Statistics;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.TableState;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.jspecify.annotations.Nullable;

/** Chooses the old files that a change removes, and refuses to remove what it must not. */
final class Removals {
  /** A partition's new rows are strays if they are fewer than one in this many. */
  private static final long STRAY_RATIO = 100;

  private final TableSite site;
  private final Change change;
  private final Refusals refusals;
  private final NestedLocations neighbours;
  private final @Nullable TableState state;
  private final Set<Claim> emptied;
  private final long loadRows;
  private @Nullable Claims inputs;

  Removals(TableSite site, Change change, Lease lease, @Nullable TableState state) {
    this.site = site;
    this.change = change;
    this.state = state;
    refusals = new Refusals(site.folder().name());
    neighbours = new NestedLocations(site, lease.temporaryTables());
    emptied = claims(state == null ? Set.of() : state.partitions().keySet());
    loadRows = change.parts().keySet().stream().mapToLong(change::rows).sum();
  }

  /** The folder's files that go. A dropped partition leaves those that are another's. */
  SortedMap<String, FileStatus> choose(
      String partition, Path folder, SortedMap<String, FileStatus> old) throws IOException {
    checkNoInput(folder, old.keySet());
    SortedMap<String, Claim> owners =
        neighbours.owners(
            change, partition, folder, old, change.adds() ? claims(Set.of(partition)) : emptied);
    if (!owners.isEmpty() && change.effect() != Effect.DROP) {
      String file = owners.firstKey();
      throw refusals.wouldDelete(Storage.child(folder, file), "belongs to " + owners.get(file));
    }
    SortedMap<String, FileStatus> removed = new TreeMap<>(old);
    removed.keySet().removeAll(owners.keySet());
    return removed;
  }

  /** Refuses to give up a partition's rows for nothing, or for a few lines that came late. */
  void checkWorthReplacing(String partition, Path folder, Statistics old) throws IOException {
    Descriptor format = change.format();
    if (change.effectOn(partition) != Effect.OVERWRITE || format == null) {
      return;
    }
    if (change.has(Option.EMPTY_SOURCE) && old.bytes() > 0) {
      throw refusals.wouldErase(partition);
    }
    long rows = change.rows(partition);
    long enough = rows * STRAY_RATIO;
    if (change.isDynamic(partition)
        && !change.has(Option.ALLOWS_STRAYS)
        && enough < loadRows
        && old.bytes() > 0
        && !change.inputs().rewritten().contains(partition)
        && (old.rows() == Statistics.UNKNOWN
            ? StoredRows.exceed(
                enough,
                site.folder().name(),
                stored(partition, folder, format),
                site.configuration())
            : old.rows() > enough)) {
      throw refusals.strayRows(partition, rows, loadRows, old.rows());
    }
  }

  /** A folder that the catalog does not know is taken to be in the format of the new rows. */
  private Descriptor stored(String partition, Path folder, Descriptor format) {
    return Optional.ofNullable(state)
        .flatMap(known -> known.descriptor(partition))
        .orElseGet(() -> format.at(folder.toString()));
  }

  private void checkNoInput(Path folder, Set<String> files) throws IOException {
    if (files.isEmpty() || change.inputs().others().isEmpty()) {
      return;
    }
    Path real = Claims.real(site.disk(), folder);
    for (String file : files) {
      Optional<Claim> source = inputs().reader(Storage.child(real, file));
      if (source.isPresent()) {
        throw refusals.wouldDelete(
            Storage.child(folder, file), "is the statement's input from " + source.get());
      }
    }
  }

  private Claims inputs() throws IOException {
    if (inputs == null) {
      Claims claims = new Claims(site.disk());
      for (Claim claim : change.inputs().others()) {
        for (Path path : claim.paths(site.configuration())) {
          claims.addAllRead(claim, path);
        }
      }
      inputs = claims;
    }
    return inputs;
  }

  private Set<Claim> claims(Set<String> partitions) {
    Set<Claim> claims = new HashSet<>();
    if (state != null) {
      for (String name : partitions) {
        Partition partition = state.partitions().get(name);
        if (partition != null) {
          claims.add(Claim.of(state.table(), partition));
        }
      }
    }
    return claims;
  }
}
