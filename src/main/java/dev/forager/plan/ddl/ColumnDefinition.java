package dev.forager.plan.ddl;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A declared column or partition key. */
public record ColumnDefinition(String name, String type, @Nullable String comment) {

  /** Refuses a name that repeats, or that the metastore's lists of names cannot hold. */
  public static void checkNames(Stream<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names.toList()) {
      if (name.isEmpty() || name.contains(".") || name.contains(":")) {
        throw new UsageException(
            "Cannot name a column '%s': Hive takes no dot or colon there. Choose another name."
                .formatted(Printable.of(name)));
      }
      if (!seen.add(name)) {
        throw new UsageException(
            ("Cannot have two columns named %s. Rename one; a partition key is not listed among"
                    + " the other columns.")
                .formatted(Printable.of(name)));
      }
    }
  }
}
