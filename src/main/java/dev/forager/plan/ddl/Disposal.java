package dev.forager.plan.ddl;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What becomes of the files that a statement removes. */
public enum Disposal {
  /** They go to the trash, if their file system keeps one. */
  TRASH,
  PURGE;

  /** As Hive does, a table can opt out of the trash by either of two properties. */
  public Disposal in(@Nullable Map<String, String> tableProperties) {
    Map<String, String> properties = Objects.requireNonNullElse(tableProperties, Map.of());
    return Stream.of("auto.purge", "skip.trash")
            .map(properties::get)
            .anyMatch(Boolean::parseBoolean)
        ? PURGE
        : this;
  }
}
