package dev.forager.catalog;

import dev.forager.catalog.embedded.WarehouseFolder;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which metastore a job uses. */
public sealed interface CatalogAddress extends Serializable {
  /** A metastore that runs in this process, with its database and tables in one local folder. */
  record Embedded(String folder) implements CatalogAddress {
    public Embedded {
      folder = Path.of(folder).toAbsolutePath().toString();
    }

    /** Whether the warehouse has been made already. Opening it makes it. */
    public boolean exists() {
      return WarehouseFolder.isWarehouse(Path.of(folder));
    }
  }

  /** A Thrift server, or several with commas between them that stand in for each other. */
  record Remote(String uris) implements CatalogAddress {
    private static final Pattern URI =
        Pattern.compile("thrift://([\\w.-]+|\\[[\\p{XDigit}:.]+]):\\d{1,5}/?");

    public Remote {
      uris = Arrays.stream(uris.split(",", -1)).map(String::strip).collect(Collectors.joining(","));
      if (!Arrays.stream(uris.split(",", -1)).allMatch(URI.asMatchPredicate())) {
        // The text is not repeated: a mistaken JDBC URL may hold a password.
        throw new UsageException(
            "Cannot use the metastore's address: it must be thrift://HOST:PORT, such as"
                + " thrift://localhost:9083, or several of those with commas between them.");
      }
    }
  }

  /** The address that the options name, else the one in hive-site.xml, else ./warehouse. */
  static CatalogAddress of(@Nullable Path warehouse, @Nullable String uris, Settings site) {
    if (warehouse != null && uris != null) {
      throw new UsageException("Cannot use both --warehouse and --metastore: give one of them.");
    }
    if (warehouse != null) {
      return new Embedded(warehouse.toString());
    }
    if (uris != null) {
      return new Remote(uris);
    }
    return site.text("metastore.thrift.uris")
        .or(() -> site.text("hive.metastore.uris"))
        .filter(text -> !text.isBlank())
        .<CatalogAddress>map(Remote::new)
        .orElseGet(() -> new Embedded("warehouse"));
  }

  default boolean isEmbedded() {
    return this instanceof Embedded;
  }
}
