package dev.forager.plan;

import java.io.Serializable;
import java.util.List;

/**
 * A table that a load writes. Its rows hold the descriptor's columns and then the dynamic partition
 * keys, each already of the column's type.
 *
 * @param staticValues the values of the leading partition keys, spelled as the metastore holds them
 * @param temporary whether the table lives in the session only, with nothing in the metastore
 */
public record Target(
    TableName name,
    Descriptor descriptor,
    List<Column> partitionKeys,
    List<String> staticValues,
    Mode mode,
    boolean temporary)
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

  public List<Column> dynamicKeys() {
    return partitionKeys.subList(staticValues.size(), partitionKeys.size());
  }
}
