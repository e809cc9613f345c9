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
 */
public record Target(
    TableName name,
    Descriptor descriptor,
    List<Column> partitionKeys,
    List<String> staticValues,
    Mode mode,
    boolean temporary,
    @Nullable Bucketing bucketing)
    implements Serializable {
  /** {@code INSERT INTO} or {@code INSERT OVERWRITE}. */
  public enum Mode {
    APPEND,
    OVERWRITE
  }

  public Target {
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
    this(name, descriptor, partitionKeys, staticValues, mode, temporary, null);
  }

  public Target withBucketing(@Nullable Bucketing other) {
    return new Target(name, descriptor, partitionKeys, staticValues, mode, temporary, other);
  }

  /** Whether it is the folder of an {@code INSERT OVERWRITE DIRECTORY}, and not a table. */
  public boolean isDirectory() {
    return Directory.of(name).isPresent();
  }

  public List<Column> dynamicKeys() {
    return partitionKeys.subList(staticValues.size(), partitionKeys.size());
  }
}
