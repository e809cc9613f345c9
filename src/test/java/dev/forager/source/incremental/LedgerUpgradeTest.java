package dev.forager.source.incremental;

import static dev.forager.source.Scans.text;
import static dev.forager.source.Scans.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.forager.plan.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A ledger of format 1, as commit be7a7ba wrote it for the files below in /data/site/in. */
class LedgerUpgradeTest extends FollowedFolder {
  private static final Instant WRITTEN = Instant.parse("2030-01-01T00:00:00Z");

  private String stored;

  @BeforeEach
  void restore() throws IOException {
    stored = Resources.toString(Resources.getResource(getClass(), "ledger-format-1.tsv"), UTF_8);
    follower.ledger = stored.replace("/data/site/", root + "/");
    follower.source = text(folder, "n int");
    follower.home = "file:" + root + "/warehouse/dst";
    follower.pieceBytes = 5000;
    Map<String, String> files =
        Map.of(
            "big.log",
            lines(0, 2000),
            "half.log",
            "5000\n50",
            "copied.log",
            "6000\n",
            "copied.log.1",
            "6000\n");
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.setLastModifiedTime(
          write(folder.resolve(file.getKey()), file.getValue()), FileTime.from(WRITTEN));
    }
  }

  @Test
  void nothingIsLoadedAgainAndEditsAreKnownFromThenOn() throws IOException {
    assertThat(load()).isEmpty();
    assertThat(follower.ledger).startsWith("forager-ledger 2\n");
    put("gone +%.log", "7000\n");
    replace("big.log", lines(1, 2001));
    assertThat(follower.loadWith(Setting.INCREMENTAL_EDITED.key(), "resume"))
        .containsExactly("2000");
  }

  @Test
  void filesThatChangedBeforeTheUpgradeAreTakenUp() throws IOException {
    put("big.log.1.gz", lines(0, 2001));
    put("big.log", "2001\n");
    append("half.log", "01\n");
    append("copied.log", "6001\n");
    assertThat(load()).containsExactlyInAnyOrder("2000", "2001", "5001", "6001");
  }

  @Test
  void aFileThatWasEditedBeforeTheUpgradeIsHeld() throws IOException {
    replace("big.log", lines(0, 1900) + lines(1901, 2000));
    assertThat(load()).isEmpty();
    assertThat(held()).containsExactly("big.log");
  }

  @Test
  void aWarehouseThatWasMovedBeforeTheUpgradeRemembers() throws IOException {
    follower.ledger = stored;
    append("copied.log", "6001\n");
    assertThat(load()).containsExactly("6001");
  }
}
