package dev.forager.cli;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Catalogs;
import dev.forager.catalog.SiteFiles;
import dev.forager.catalog.Tables;
import dev.forager.commit.Commits;
import dev.forager.error.Printable;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
      List<String> done =
          new Commits(catalog, Storage.configuration(site)).recover(Tables.require(catalog, name));
      (done.isEmpty() ? List.of(name + " is whole: there was nothing to do.") : done)
          .forEach(sentence -> streams.err().println(Printable.of(sentence)));
    }
  }
}
