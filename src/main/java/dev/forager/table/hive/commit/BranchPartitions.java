package dev.forager.table.hive.commit;

import dev.forager.plan.Target;
import dev.forager.storage.PartitionNames;
import dev.forager.table.CommitRequest;
import java.util.HashSet;
import java.util.Set;

/**
 * What the branches of a multi-insert that share a commit mean for its partitions.
 *
 * @param named those that a branch names outright, and so makes or empties even without rows
 * @param appended those that only {@code INSERT INTO} reached, which keep their old files
 */
record BranchPartitions(Set<String> named, Set<String> appended) {
  static final BranchPartitions NONE = new BranchPartitions(Set.of(), Set.of());

  static BranchPartitions of(CommitRequest request) {
    Target target = request.target();
    Set<String> named = new HashSet<>();
    Set<String> replaced = new HashSet<>();
    for (Target.Branch branch : target.branches()) {
      if (target.isStatic(branch)) {
        String name = PartitionNames.name(target.partitionKeys(), branch.staticValues());
        named.add(name);
        if (branch.mode() == Target.Mode.OVERWRITE) {
          replaced.add(name);
        }
      }
    }
    if (target.branches().stream().noneMatch(branch -> branch.mode() == Target.Mode.APPEND)) {
      return new BranchPartitions(named, Set.of());
    }
    request
        .overwritten()
        .forEach(values -> replaced.add(PartitionNames.name(target.partitionKeys(), values)));
    Set<String> appended = new HashSet<>(named);
    request
        .files()
        .forEach(
            file -> appended.add(PartitionNames.name(target.partitionKeys(), file.partition())));
    appended.removeAll(replaced);
    return new BranchPartitions(named, appended);
  }
}
