package dev.forager.catalog;

import dev.forager.catalog.embedded.EmbeddedMetastore;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import java.nio.file.Path;

/** Opens catalogs. */
public final class Catalogs {
  private Catalogs() {}

  /**
   * Connects to the metastore, or starts the embedded one. Any number of catalogs may be open on
   * one embedded warehouse in a JVM, but only on one such warehouse at a time.
   */
  public static Catalog open(CatalogAddress address, Settings settings) {
    if (address.isEmbedded()
        && "Forager for clusters".equals(Catalogs.class.getPackage().getImplementationTitle())) {
      throw new UsageException(
          "A jar for clusters holds no embedded metastore. Pass --metastore thrift://HOST:PORT, or"
              + " use bin/forager.");
    }
    return new MetastoreCatalog(
        address instanceof CatalogAddress.Embedded embedded
            ? EmbeddedMetastore.connect(Path.of(embedded.folder()), settings)
            : new RemoteMetastore(((CatalogAddress.Remote) address).uris(), settings),
        settings);
  }
}
