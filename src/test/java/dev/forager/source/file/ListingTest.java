package dev.forager.source.file;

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
  private static final Lister LISTER = new Lister(CONFIGURATION);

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
    Listing listing = LISTER.list("file:" + folder);
    assertThat(names(listing)).containsExactly("b", "sub/deep/10:00 [a]%20.log");
    assertThat(listing.unfinished()).containsExactly(full("d.tmp"), full("sub/e._COPYING_"));
    assertThat(listing.files().get(0).length()).isEqualTo(2);
  }

  @Test
  void whatIsNamedIsReadEvenIfItLooksHidden() throws IOException {
    create("_v/a", "b.tmp");
    assertThat(names(LISTER.list(full("_v")))).containsExactly("_v/a");
    assertThat(names(LISTER.match(full("b.tmp")))).containsExactly("b.tmp");
    assertThat(names(LISTER.match(full("_v/*")))).containsExactly("_v/a");
  }

  @Test
  void aPathMayRepeatAName() throws IOException {
    create("logs/logs/a");
    assertThat(names(LISTER.match(full("logs/logs")))).containsExactly("logs/logs/a");
  }

  @Test
  void aGlobMatchesFilesAndFolders() throws IOException {
    create("d1/a:1.log", "d1/b.txt", "d2/c.log/inner", "d2/_d.log", "_d/e.log", "d2/f.log.tmp");
    Listing listing = LISTER.match(full("*/*.log*"));
    assertThat(names(listing)).containsExactly("d1/a:1.log", "d2/c.log/inner");
    assertThat(listing.unfinished()).containsExactly(full("d2/f.log.tmp"));
  }

  @Test
  void aMissingLocationIsAnErrorButAnEmptyFolderIsNot() {
    assertThat(LISTER.list("file:" + folder).files()).isEmpty();
    assertThatThrownBy(() -> LISTER.list(full("gone")))
        .hasMessageContainingAll(folder + "/gone", "LOCATION");
    assertThatThrownBy(() -> LISTER.match(full("*.log"))).hasMessageContaining("*.log");
  }

  @Test
  void linksAreFollowedButLoopsAndBrokenOnesAreErrors() throws IOException {
    create("real/a", "in/b");
    Path link = Files.createSymbolicLink(folder.resolve("in/link"), folder.resolve("real"));
    assertThat(names(LISTER.list(full("in")))).containsExactly("in/b", "in/link/a");
    for (String target : List.of("in", "nowhere")) {
      Files.delete(link);
      Files.createSymbolicLink(link, folder.resolve(target));
      assertThatThrownBy(() -> LISTER.list(full("in"))).hasMessageContaining(link + ": it is a");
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
