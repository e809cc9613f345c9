package dev.forager.cli;

import dev.forager.catalog.CatalogAddress;
import dev.forager.plan.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the tables are. */
final class CatalogOptions {
  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      order = 20,
      description = "Keep an embedded metastore and its tables in DIR. Default: ./warehouse")
  @Nullable Path warehouse;

  @Option(
      names = "--metastore",
      paramLabel = "URI",
      order = 21,
      description =
          "Use the Hive metastore at thrift://HOST:PORT. Default: hive-site.xml's, if any.")
  @Nullable String metastore;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      order = 22,
      description = "Start in this database.")
  String database = "default";

  CatalogAddress address(Settings site) {
    return CatalogAddress.of(warehouse, metastore, site);
  }
}
