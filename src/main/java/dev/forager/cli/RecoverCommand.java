package dev.forager.cli;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Catalogs;
import dev.forager.catalog.SiteFiles;
import dev.forager.error.Printable;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import dev.forager.table.WarehouseTable;
import dev.forager.table.WarehouseTables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code forager recover TABLE}. */
@Command(
    name = "recover",
    description = "Settles a table's interrupted load, and clears dead loads' staging.",
    usageHelpWidth = 100)
final class RecoverCommand implements Runnable {
  private final Streams streams;

  @Mixin final CatalogOptions options = new CatalogOptions();
  @Mixin final CommonOptions common = new CommonOptions();

  @Parameters(paramLabel = "TABLE", description = "A table, as NAME or DATABASE.NAME.")
  String table = "";

  @Option(names = "--abandon", description = "Undoes a committed load that cannot be finished.")
  boolean abandon;

  RecoverCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    int dot = table.indexOf('.');
    TableName name =
        new TableName(
            dot < 0 ? options.database : table.substring(0, dot), table.substring(dot + 1));
    Settings site = SiteFiles.read();
    try (Catalog catalog = Catalogs.open(options.address(site), site)) {
      WarehouseTable found =
          new WarehouseTables(catalog, Storage.configuration(site)).require(name);
      (abandon ? found.abandon() : found.recover())
          .forEach(sentence -> streams.err().println(Printable.of(sentence)));
    }
  }
}
