package dev.forager.catalog;

import dev.forager.plan.Settings;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** The contract against each supported release of Hive's metastore, in a JVM of its own. */
class HiveReleasesIT {
  @Nested
  class Hive2 extends Release {
    Hive2() {
      super("2.3.9");
    }

    @Override
    String typeForText() {
      return "varchar(9)";
    }
  }

  @Nested
  class Hive3 extends Release {
    Hive3() {
      super("3.1.3");
    }
  }

  @Nested
  class Hive4 extends Release {
    Hive4() {
      super("4.0.1");
    }
  }

  abstract static class Release extends StoredCatalogContract {
    private final String version;
    private HiveRelease.Server server;

    Release(String version) {
      this.version = version;
    }

    @BeforeAll
    void start(@TempDir Path folder) throws IOException, InterruptedException {
      server = new HiveRelease(version, folder).serve();
      catalog = Catalogs.open(new CatalogAddress.Remote(server.uri()), Settings.NONE);
    }

    @AfterAll
    void stop() {
      if (catalog != null) {
        catalog.close();
      }
      if (server != null) {
        server.close();
      }
    }
  }
}
