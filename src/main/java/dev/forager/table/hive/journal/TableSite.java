package dev.forager.table.hive.journal;

import dev.forager.catalog.Catalog;
import dev.forager.error.ForagerException;
import dev.forager.plan.Directory;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.Host;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * One table's folder, journal and staging, with the catalog and the host through which they are
 * seen.
 */
public final class TableSite {

  private final Catalog catalog;
  private final Configuration configuration;
  private final Host host;
  private final TableFolder folder;
  private final Journal journal;
  private final StagingArea stagings;

  public TableSite(
      TableName name, String location, Catalog catalog, Configuration configuration, Host host) {
    this(
        new TableFolder(
            name,
            new Path(Storage.qualify(location, configuration)),
            Directory.of(name).isPresent() ? JournalFormat.EXPORT : JournalFormat.CURRENT),
        catalog,
        configuration,
        host);
  }

  private TableSite(TableFolder folder, Catalog catalog, Configuration configuration, Host host) {
    this.catalog = catalog;
    this.configuration = configuration;
    this.host = host;
    this.folder = folder;
    journal = new Journal(folder, host);
    stagings = new StagingArea(folder, journal, host);
  }

  /** The same table, with the journal and staging that an earlier Forager kept. */
  public TableSite inFirstFormat() {
    return new TableSite(
        new TableFolder(folder.name(), folder.path(), JournalFormat.FIRST),
        catalog,
        configuration,
        host);
  }

  public Catalog catalog() {
    return catalog;
  }

  public Configuration configuration() {
    return configuration;
  }

  public Host host() {
    return host;
  }

  public Disk disk() {
    return host.disk();
  }

  public TableFolder folder() {
    return folder;
  }

  public Journal journal() {
    return journal;
  }

  public StagingArea stagings() {
    return stagings;
  }

  public Path path(String location) {
    return new Path(Storage.qualify(location, configuration));
  }

  public boolean isHome(Table table) {
    return table.getSd().isSetLocation() && path(table.getSd().getLocation()).equals(folder.path());
  }

  /** A new table must not take in files that are lying about. */
  public void checkVacant() throws IOException {
    if (!TableFolder.visibleFiles(disk(), folder.path()).isEmpty()) {
      throw new ForagerException(
          "Cannot create table %s from a query: its folder %s holds files already. Remove them, or give another LOCATION."
              .formatted(folder.name(), folder.path()));
    }
  }
}
