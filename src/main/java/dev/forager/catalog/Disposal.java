package dev.forager.catalog;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Table;

/** What becomes of the files that a statement removes. */
public enum Disposal {
  /** They go to the trash, if their file system keeps one. */
  TRASH,
  PURGE;

  /** As Hive does, a table can opt out of the trash by either of two properties. */
  public Disposal in(Table table) {
    Map<String, String> properties = Objects.requireNonNullElse(table.getParameters(), Map.of());
    return Stream.of("auto.purge", "skip.trash")
            .map(properties::get)
            .anyMatch(Boolean::parseBoolean)
        ? PURGE
        : this;
  }
}
