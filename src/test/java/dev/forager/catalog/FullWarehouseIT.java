package dev.forager.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.forager.catalog.embedded.MetastoreServer;
import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An embedded warehouse on a small file system that fills up. Mounting one takes root. */
class FullWarehouseIT {
  private static final String FULL = "the warehouse's disk is full";

  @TempDir Path disk;

  @BeforeEach
  void mount() throws Exception {
    assumeTrue(succeeds("mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk.toString()));
  }

  @AfterEach
  void unmount() throws Exception {
    succeeds("umount", "--lazy", disk.toString());
  }

  @Test
  void saysSoAtTheFirstStartAndAtLaterOnes() throws IOException {
    Site site = new Site(disk);
    for (int start = 0; start < 2; start++) {
      Path filler = fill();
      assertThat(site.command("--warehouse", "@/w", "-e", "SHOW TABLES").err())
          .contains(FULL)
          .doesNotContain("read-only");
      Files.delete(filler);
      assertThat(site.command("--warehouse", "@/w", "-e", "SHOW TABLES").status()).isZero();
    }
  }

  @Test
  void tellsTheClientsOfARunningServerWhichGoesOnOnceThereIsRoom() throws IOException {
    Site site = new Site(disk);
    String add =
        IntStream.range(0, 900)
            .mapToObj(k -> " PARTITION (k=" + k + ")")
            .collect(Collectors.joining("", "ALTER TABLE t ADD IF NOT EXISTS", ""));
    try (MetastoreServer server = MetastoreServer.start(disk.resolve("w"), null, 0)) {
      String uri = "thrift://127.0.0.1:" + server.port();
      site.command("--metastore", uri, "-e", "CREATE TABLE t (n int) PARTITIONED BY (k int)");
      Path filler = fill();

      assertThat(site.command("--metastore", uri, "-e", add).err()).contains(FULL);

      Files.delete(filler);
      Site.Result again = site.command("--metastore", uri, "-e", add + "; SHOW PARTITIONS t");
      assertThat(again.rows()).as(again.err()).hasSize(900);
    }
  }

  private Path fill() {
    Path filler = disk.resolve("filler");
    assertThatThrownBy(() -> Files.write(filler, new byte[17 << 20]))
        .isInstanceOf(IOException.class);
    return filler;
  }

  private static boolean succeeds(String... command) throws IOException, InterruptedException {
    return new ProcessBuilder(command).start().waitFor() == 0;
  }
}
