package dev.forager.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** The contract against each supported release of Hive's metastore, in a JVM of its own. */
class HiveReleasesIT {
  private static final Path SOURCES = Path.of("src/test/metastores").toAbsolutePath();

  @Nested
  class Hive2 extends Release {
    Hive2() {
      super("2.3.9");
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
    private final Path log;
    private Process server;

    Release(String version) {
      this.version = version;
      log = Path.of("target", "metastore-" + version + ".log");
    }

    @BeforeAll
    void start(@TempDir Path folder) throws IOException, InterruptedException {
      server =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx512m",
                  "-XX:TieredStopAtLevel=1",
                  "--add-opens=java.base/java.net=ALL-UNNAMED",
                  "-cp",
                  classPath(folder.resolve("classpath")),
                  SOURCES.resolve("LoopbackMetastore.java").toString())
              .directory(folder.toFile())
              .redirectError(log.toFile())
              .start();
      String port =
          server
              .inputReader(StandardCharsets.UTF_8)
              .lines()
              .filter(line -> line.startsWith("port "))
              .findFirst()
              .orElseThrow(() -> new AssertionError("The server did not start: see " + log))
              .substring("port ".length());
      catalog =
          Catalogs.open(new CatalogAddress.Remote("thrift://127.0.0.1:" + port), Settings.NONE);
    }

    private String classPath(Path file) throws IOException, InterruptedException {
      Process maven =
          new ProcessBuilder(
                  "mvn",
                  "-B",
                  "-ntp",
                  "-f",
                  SOURCES.resolve("pom.xml").toString(),
                  "-Dhive.version=" + version,
                  "-Dmdep.outputFile=" + file,
                  "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath")
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      assertThat(maven.waitFor()).as("Maven's status; see %s", log).isZero();
      return Files.readString(file);
    }

    @AfterAll
    void stop() throws InterruptedException {
      if (catalog != null) {
        catalog.close();
      }
      if (server != null) {
        server.destroyForcibly().waitFor();
      }
    }
  }
}
