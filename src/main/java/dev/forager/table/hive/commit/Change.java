package dev.forager.table.hive.commit;

import dev.forager.plan.Descriptor;
import dev.forager.plan.PartitionLimit;
import dev.forager.plan.Setting;
import dev.forager.plan.Source;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.storage.PartitionNames;
import dev.forager.table.Checkpoint;
import dev.forager.table.CommitRequest;
import dev.forager.table.hive.journal.Claim;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a statement wants done to a table, before it is planned against the table's present state.
 *
 * @param parts the new files of each partition that changes, by its escaped name
 * @param format that of a query's rows; null for any other change
 */
public record Change(
    String loadId,
    Effect effect,
    SortedMap<String, List<Incoming>> parts,
    BranchPartitions branches,
    Set<Option> options,
    Inputs inputs,
    @Nullable Descriptor format,
    String record,
    List<Checkpoint> checkpoints,
    @Nullable Table newTable) {

  public enum Effect {
    APPEND,
    OVERWRITE,
    /** Empties partitions that exist. */
    TRUNCATE,
    /** Forgets partitions that exist, and removes their files if the table owns them. */
    DROP
  }

  public enum Option {
    /** The table is temporary or a mere directory, and the catalog at hand may not know it. */
    UNREGISTERED,
    /** The new rows stand for an empty source, so no old row may go. */
    EMPTY_SOURCE,
    /** The rows choose their partitions. */
    DYNAMIC,
    /** A few rows may replace a partition that has many. */
    ALLOWS_STRAYS,
    /** Rows may be appended only where there are none. */
    IMMUTABLE,
    READS_TARGET,
    /** The old files skip the trash. */
    PURGE,
    /** Every partition that the table has at the commit point, and every checkpoint. */
    WHOLE_TABLE
  }

  /**
   * What the statement read.
   *
   * @param others the locations of other tables
   * @param rewritten the target's own partitions whose rows it took
   */
  record Inputs(List<Claim> others, Set<String> rewritten) {
    static final Inputs NONE = new Inputs(List.of(), Set.of());

    static Inputs of(CommitRequest request) {
      List<Claim> others = new ArrayList<>();
      Set<String> rewritten = new HashSet<>();
      for (int i = 0; i < request.sources().size(); i++) {
        Source source = request.sources().get(i);
        if (!source.name().equals(request.target().name())) {
          Claim.of(source).forEach(others::add);
        } else if (!request.lookupSources().contains(i)) {
          source
              .parts()
              .forEach(part ->
                  rewritten.add(PartitionNames.name(source.partitionKeys(), part.values())));
        }
      }
      return new Inputs(others, rewritten);
    }
  }

  /** Where a new file is, which decides how it gets into the table. */
  public enum Origin {
    STAGED,
    COPIED,
    MOVED
  }

  public record Incoming(Path path, Origin origin, long rows, long rawDataSize) {
    public static Incoming of(StagedFile file, Origin origin) {
      return new Incoming(new Path(file.path()), origin, file.rows(), file.rawDataSize());
    }
  }

  public static Change of(CommitRequest request, @Nullable Table newTable) {
    Target target = request.target();
    SortedMap<String, List<Incoming>> parts = new TreeMap<>();
    if (target.dynamicKeys().isEmpty()) {
      parts.put(
          PartitionNames.name(target.partitionKeys(), target.staticValues()), new ArrayList<>());
    }
    BranchPartitions branches = BranchPartitions.of(request);
    branches.named().forEach(name -> parts.put(name, new ArrayList<>()));
    for (StagedFile file : request.files()) {
      if (file.partition().size() != target.partitionKeys().size()) {
        throw new IllegalArgumentException(file + " does not name a partition of " + target.name());
      }
      parts
          .computeIfAbsent(
              PartitionNames.name(target.partitionKeys(), file.partition()),
              name -> new ArrayList<>())
          .add(Incoming.of(file, Origin.STAGED));
    }
    PartitionLimit.of(request.settings()).checkLoad(target, parts.size());
    Set<Option> options = EnumSet.noneOf(Option.class);
    if (target.temporary() || target.isDirectory()) {
      options.add(Option.UNREGISTERED);
    }
    if (request.settings().flag(Setting.ALLOW_EMPTY)) {
      options.add(Option.ALLOWS_STRAYS);
    } else if (request.sourceEmpty()) {
      options.add(Option.EMPTY_SOURCE);
    }
    if (!target.dynamicKeys().isEmpty()) {
      options.add(Option.DYNAMIC);
    }
    if (Boolean.parseBoolean(target.descriptor().properties().get("immutable"))) {
      options.add(Option.IMMUTABLE);
    }
    if (request.sources().stream().anyMatch(source -> source.name().equals(target.name()))) {
      options.add(Option.READS_TARGET);
    }
    return new Change(
        request.loadId(),
        effect(target),
        parts,
        branches,
        options,
        Inputs.of(request),
        target.descriptor(),
        request.record(),
        request.checkpoints(),
        target.temporary() ? null : newTable);
  }

  /** Puts files into the one partition that the target names. */
  public static Change into(Target target, String loadId, List<Incoming> files) {
    SortedMap<String, List<Incoming>> parts = new TreeMap<>();
    parts.put(PartitionNames.name(target.partitionKeys(), target.staticValues()), files);
    return new Change(
        loadId,
        effect(target),
        parts,
        BranchPartitions.NONE,
        Set.of(),
        Inputs.NONE,
        null,
        "",
        List.of(),
        null);
  }

  public static Change removing(
      Effect effect, String loadId, List<String> partitions, Set<Option> options) {
    SortedMap<String, List<Incoming>> parts = new TreeMap<>();
    partitions.forEach(name -> parts.put(name, List.of()));
    return new Change(
        loadId,
        effect,
        parts,
        BranchPartitions.NONE,
        options,
        Inputs.NONE,
        null,
        "",
        List.of(),
        null);
  }

  /** The same change, for files that were staged in another place than the table's own. */
  public Change copying() {
    SortedMap<String, List<Incoming>> copied = new TreeMap<>();
    parts.forEach((name, files) ->
        copied.put(
            name,
            files.stream()
                .map(file -> new Incoming(file.path, Origin.COPIED, file.rows, file.rawDataSize))
                .toList()));
    return new Change(
        loadId, effect, copied, branches, options, inputs, format, record, checkpoints, newTable);
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  Effect effectOn(String partition) {
    return branches.appended().contains(partition) ? Effect.APPEND : effect;
  }

  /** Whether only the rows chose the partition. */
  boolean isDynamic(String partition) {
    return has(Option.DYNAMIC) && !branches.named().contains(partition);
  }

  boolean adds() {
    return effect == Effect.APPEND || effect == Effect.OVERWRITE;
  }

  long rows(String partition) {
    return parts.getOrDefault(partition, List.of()).stream().mapToLong(Incoming::rows).sum();
  }

  private static Effect effect(Target target) {
    return target.mode() == Target.Mode.APPEND ? Effect.APPEND : Effect.OVERWRITE;
  }
}
