package dev.forager.catalog;

import dev.forager.error.ForagerException;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;

/** What a session asks of a catalog's databases, in Forager's own types. */
public final class Databases {
  /** A permanent function. */
  public record StoredFunction(String className, List<Ddl.Resource> resources) {}

  private Databases() {}

  /**
   * The default database is taken on trust, so that a metastore that is starting is not awaited.
   */
  public static void require(Catalog catalog, String name) {
    if (!name.equals("default") && catalog.database(name).isEmpty()) {
      throw Tables.noDatabase(name);
    }
  }

  public static String location(Catalog catalog, String name) {
    return catalog.database(name).orElseThrow(() -> Tables.noDatabase(name)).getLocationUri();
  }

  /** The failure for a missing table, which says whether its database is missing too. */
  public static ForagerException noTable(Catalog catalog, TableName name) {
    return catalog.database(name.database()).isEmpty()
        ? Tables.noDatabase(name.database())
        : new ForagerException(
            "Cannot find table " + name + ". SHOW TABLES lists those that exist.");
  }

  public static Optional<StoredFunction> function(Catalog catalog, String database, String name) {
    return catalog
        .function(database, name)
        .map(found -> new StoredFunction(found.getClassName(), resources(found)));
  }

  private static List<Ddl.Resource> resources(Function function) {
    return Objects.<List<ResourceUri>>requireNonNullElse(function.getResourceUris(), List.of())
        .stream()
        .map(each ->
            new Ddl.Resource(
                each.getResourceType() == ResourceType.JAR
                    ? Ddl.Resource.Type.JAR
                    : Ddl.Resource.Type.FILE,
                each.getUri()))
        .toList();
  }
}
