package dev.forager.plan;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * Where and how the rows of a table or of one partition are stored.
 *
 * @param location a full path as Hadoop's {@code Path} prints it, such as {@code file:/logs/a b}
 * @param columns the stored columns, without partition keys
 * @param properties SerDe properties and table properties together
 */
public record Descriptor(
    String location,
    List<Column> columns,
    String serde,
    String inputFormat,
    String outputFormat,
    Map<String, String> properties)
    implements Serializable {
  public Descriptor {
    columns = List.copyOf(columns);
    properties = Map.copyOf(properties);
  }

  public Descriptor withColumns(List<Column> others) {
    return new Descriptor(location, others, serde, inputFormat, outputFormat, properties);
  }

  /** The same format and columns in another place. */
  public Descriptor at(String other) {
    return new Descriptor(other, columns, serde, inputFormat, outputFormat, properties);
  }
}
