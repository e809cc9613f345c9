package dev.forager.plan;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that a load writes. Its rows hold the descriptor's columns and then the dynamic partition
 * keys, each already of the column's type.
 *
 * @param staticValues the values of the leading partition keys, spelled as the metastore holds them
 * @param temporary whether the table lives in the session only, with nothing in the metastore
 * @param bucketing null if the table has no buckets
 * @param branches the parts of a multi-insert whose rows it takes together; empty for one {@code
 *     INSERT}. With branches, the mode is {@code OVERWRITE} if any of them overwrites
 */
public record Target(
    TableName name,
    Descriptor descriptor,
    List<Column> partitionKeys,
    List<String> staticValues,
    Mode mode,
    boolean temporary,
    @Nullable Bucketing bucketing,
    List<Branch> branches)
    implements Serializable {
  /** {@code INSERT INTO} or {@code INSERT OVERWRITE}. */
  public enum Mode {
    APPEND,
    OVERWRITE
  }

  /** The {@code PARTITION} clause and the mode of one part of a multi-insert. */
  public record Branch(List<String> staticValues, Mode mode) implements Serializable {}

  public Target {
    branches = List.copyOf(branches);
    partitionKeys = List.copyOf(partitionKeys);
    staticValues = List.copyOf(staticValues);
  }

  /** A target without buckets. */
  public Target(
      TableName name,
      Descriptor descriptor,
      List<Column> partitionKeys,
      List<String> staticValues,
      Mode mode,
      boolean temporary) {
    this(name, descriptor, partitionKeys, staticValues, mode, temporary, null, List.of());
  }

  public Target withBucketing(@Nullable Bucketing other) {
    return new Target(
        name, descriptor, partitionKeys, staticValues, mode, temporary, other, branches);
  }

  /** Whether it is the folder of an {@code INSERT OVERWRITE DIRECTORY}, and not a table. */
  public boolean isDirectory() {
    return Directory.of(name).isPresent();
  }

  /** Whether the branch names one partition, and takes no key from its rows. */
  public boolean isStatic(Branch branch) {
    return branch.staticValues.size() == partitionKeys.size();
  }

  /**
   * Whether each row ends in one more column, a boolean that says if it comes from a branch that
   * overwrites. Only then do the rows decide which partitions are replaced and which are added to.
   */
  public boolean marksOverwrites() {
    return branches.stream().anyMatch(branch -> branch.mode == Mode.APPEND)
        && branches.stream().anyMatch(branch -> branch.mode == Mode.OVERWRITE && !isStatic(branch));
  }

  public List<Column> dynamicKeys() {
    return partitionKeys.subList(staticValues.size(), partitionKeys.size());
  }
}
