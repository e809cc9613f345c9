package dev.forager.plan;

import dev.forager.error.Position;
import org.jspecify.annotations.Nullable;

/** A table's name as the script has it, maybe without its database. */
public record TableReference(@Nullable String database, String table, Position position) {

  public TableName resolve(String currentDatabase) {
    return new TableName(database == null ? currentDatabase : database, table);
  }
}
