package dev.forager.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.CatalogAddress;
import dev.forager.cli.Site;
import dev.forager.plan.Environment;
import dev.forager.plan.Settings;
import dev.forager.plan.stage.StagePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributedCacheTest {
  private static final Settings SETTINGS =
      new Settings(
          Map.of(
              "dfs.nameservices", "main",
              "hadoop.security.key.provider.path", "kms://https@localhost/kms",
              "fs.s3a.secret.key", "hush",
              "fs.azure.account.key.logs", "hush",
              "fs.proxy", "http://me:hush@localhost",
              "anything.else", "hush"));

  @TempDir Path root;
  private Path home;
  private Load sent;

  @BeforeEach
  void send() throws IOException {
    Site site = new Site(root);
    home = Files.createDirectory(root.resolve("staging"));
    site.file("driver/lib/deep/é.py", "module");
    Environment environment =
        new Environment(
            SETTINGS,
            List.of(
                site.file("driver/a/f.jar", "one") + "", site.file("driver/b/f.jar", "two") + ""),
            List.of(root + "/driver/lib"),
            Map.of(),
            "default",
            "me",
            Instant.EPOCH);
    sent =
        DistributedCache.send(
            new Load(
                new QueryPlan(
                    environment,
                    List.of(),
                    List.of(),
                    new StagePlan(List.of(), List.of(), List.of())),
                List.of(new Insert("id", null, false, null, false, "file:" + home, null)),
                new CatalogAddress.Remote("thrift://localhost:9083"),
                List.of(),
                null,
                "file:" + home));
    FileUtils.deleteDirectory(root.resolve("driver").toFile());
  }

  @Test
  void aWorkerGetsAllWithoutTheDriversDiskAndLeavesNothing() {
    Environment got;
    try (DistributedCache cache = DistributedCache.open(sent)) {
      got = cache.load().query().environment();
      assertThat(got.settings()).isEqualTo(SETTINGS);
      assertThat(Path.of(got.jars().get(0))).hasFileName("f.jar").hasContent("one");
      assertThat(Path.of(got.jars().get(1))).hasFileName("f.jar").hasContent("two");
      assertThat(Path.of(got.files().get(0), "deep/é.py")).hasContent("module").isExecutable();
    }
    assertThat(Path.of(got.jars().get(0))).doesNotExist();
  }

  @Test
  void theGraphHoldsWhatReachesTheFileSystemAndNoSecret() {
    assertThat(sent.settings().values())
        .containsOnlyKeys(
            "dfs.nameservices", "hadoop.security.key.provider.path", "forager.parcel.key");
  }

  @Test
  void changedCodeIsRefused() throws IOException {
    Files.writeString(home.resolve("resources.zip"), "other");

    assertThatThrownBy(() -> DistributedCache.open(sent)).hasMessageContaining("has been changed");
  }

  @Test
  void aWorkerThatCannotSeeTheTableSaysSo() throws IOException {
    FileUtils.deleteDirectory(home.toFile());

    assertThatThrownBy(() -> DistributedCache.open(sent)).hasMessageContaining("shared mount");
  }
}
