package dev.forager.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.plan.Settings;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
  private static final Configuration CONFIGURATION = Storage.configuration(Settings.NONE);

  @TempDir Path folder;

  @Test
  void foldersAreReadAtAnyDepthWithoutHiddenOrUnfinishedFiles() throws IOException {
    create(
        "b",
        "sub/deep/10:00 [a]%20.log",
        "_SUCCESS",
        ".b.crc",
        "_staging/x",
        ".git/x",
        "c.lzo.index",
        "d.tmp",
        "sub/e._COPYING_");
    Listing listing = Listing.of("file:" + folder, CONFIGURATION);
    assertThat(names(listing)).containsExactly("b", "sub/deep/10:00 [a]%20.log");
    assertThat(listing.unfinished()).containsExactly(full("d.tmp"), full("sub/e._COPYING_"));
    assertThat(listing.files().get(0).length()).isEqualTo(2);
  }

  @Test
  void whatIsNamedIsReadEvenIfItLooksHidden() throws IOException {
    create("_v/a", "b.tmp");
    assertThat(names(Listing.of(full("_v"), CONFIGURATION))).containsExactly("_v/a");
    assertThat(names(Listing.matching(full("b.tmp"), CONFIGURATION))).containsExactly("b.tmp");
    assertThat(names(Listing.matching(full("_v/*"), CONFIGURATION))).containsExactly("_v/a");
  }

  @Test
  void aPathMayRepeatAName() throws IOException {
    create("logs/logs/a");
    assertThat(names(Listing.matching(full("logs/logs"), CONFIGURATION)))
        .containsExactly("logs/logs/a");
  }

  @Test
  void aGlobMatchesFilesAndFolders() throws IOException {
    create("d1/a:1.log", "d1/b.txt", "d2/c.log/inner", "d2/_d.log", "_d/e.log", "d2/f.log.tmp");
    Listing listing = Listing.matching(full("*/*.log*"), CONFIGURATION);
    assertThat(names(listing)).containsExactly("d1/a:1.log", "d2/c.log/inner");
    assertThat(listing.unfinished()).containsExactly(full("d2/f.log.tmp"));
  }

  @Test
  void aMissingLocationIsAnErrorButAnEmptyFolderIsNot() {
    assertThat(Listing.of("file:" + folder, CONFIGURATION).files()).isEmpty();
    assertThatThrownBy(() -> Listing.of(full("gone"), CONFIGURATION))
        .hasMessageContainingAll(folder + "/gone", "LOCATION");
    assertThatThrownBy(() -> Listing.matching(full("*.log"), CONFIGURATION))
        .hasMessageContaining("*.log");
  }

  @Test
  void linksAreFollowedButLoopsAndBrokenOnesAreErrors() throws IOException {
    create("real/a", "in/b");
    Path link = Files.createSymbolicLink(folder.resolve("in/link"), folder.resolve("real"));
    assertThat(names(Listing.of(full("in"), CONFIGURATION))).containsExactly("in/b", "in/link/a");
    for (String target : List.of("in", "nowhere")) {
      Files.delete(link);
      Files.createSymbolicLink(link, folder.resolve(target));
      assertThatThrownBy(() -> Listing.of(full("in"), CONFIGURATION))
          .hasMessageContaining(link + ": it is a");
    }
  }

  private void create(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "x\n");
    }
  }

  private String full(String name) {
    return "file:" + folder + "/" + name;
  }

  private List<String> names(Listing listing) {
    return listing.files().stream().map(file -> file.path().replace(full(""), "")).toList();
  }
}
