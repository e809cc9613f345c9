package dev.forager.ddl;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.jspecify.annotations.Nullable;

/** A declared column or partition key. */
public record Field(String name, String type, @Nullable String comment) {
  static List<FieldSchema> schemas(List<Field> fields) {
    List<FieldSchema> schemas = new ArrayList<>();
    fields.forEach(field -> schemas.add(new FieldSchema(field.name, field.type, field.comment)));
    return schemas;
  }

  /** Refuses a name that repeats, or that the metastore's lists of names cannot hold. */
  static void checkNames(List<FieldSchema> columns, List<FieldSchema> keys) {
    Set<String> seen = new HashSet<>();
    for (List<FieldSchema> fields : List.of(columns, keys)) {
      for (FieldSchema field : fields) {
        String name = field.getName();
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
}
