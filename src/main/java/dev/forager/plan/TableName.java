package dev.forager.plan;

import java.io.Serializable;
import java.util.Locale;

/** A table's full name, in lower case as Hive keeps it. */
public record TableName(String database, String table) implements Serializable {
  public TableName {
    database = database.toLowerCase(Locale.ROOT);
    table = table.toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return Directory.of(this).map(Directory::toString).orElse(database + "." + table);
  }
}
