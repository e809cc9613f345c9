package dev.forager.source.incremental;

import static dev.forager.source.Scans.CONFIGURATION;
import static dev.forager.source.Scans.run;
import static dev.forager.source.Scans.scan;
import static dev.forager.source.Scans.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.Settings;
import dev.forager.source.ScanPlan;
import dev.forager.source.Scans;
import dev.forager.source.file.RacedLister;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which file is which, one case at a time. {@link RotationModelTest} mixes them. */
class FileIdentityTest extends FollowedFolder {
  @Test
  void aFileIsReadOnceUnderAllItsNames() throws IOException {
    for (int day = 1; day <= 2; day++) {
      put("web-2024030" + day + ".log", day + "\n");
      Files.deleteIfExists(folder.resolve("current.log"));
      Files.createSymbolicLink(
          folder.resolve("current.log"), Path.of("web-2024030" + day + ".log"));
      assertThat(load()).containsExactly(String.valueOf(day));
    }
    Files.createLink(folder.resolve("again"), folder.resolve("web-20240301.log"));
    assertThat(load()).isEmpty();
    assertThat(scan(follower.source).rows()).containsExactlyInAnyOrder("1", "2");
    locate("*.log");
    assertThat(scan(follower.source).rows()).containsExactly("1", "2");
  }

  @Test
  void aRotationAtAnyMomentOfAListingGivesEachFileOnce() throws IOException {
    for (int moment = 0; moment < 12; moment++) {
      folder = Files.createDirectory(root.resolve("moment" + moment));
      for (int generation = 1; generation <= 5; generation++) {
        put("a.log." + generation, generation + "\n");
      }
      int[] entries = {moment};
      follower = new Follower(text(folder, "s string"));
      follower.lister =
          RacedLister.of(
              CONFIGURATION,
              () -> {
                for (int n = entries[0]-- == 0 ? 5 : 0; n > 0; n--) {
                  assertThat(
                          folder
                              .resolve("a.log." + n)
                              .toFile()
                              .renameTo(folder.resolve("a.log." + (n + 1)).toFile()))
                      .isTrue();
                }
              });
      assertThat(load()).containsExactlyInAnyOrderElementsOf(numbers(1, 6));
    }
  }

  @Test
  void aRenameAfterTheListingDoesNotChangeWhatAPlainLoadReads() throws IOException {
    put("a.log", "1\n2\n");
    ScanPlan plan = Scans.plan(follower.source, Settings.NONE, 1);
    move("a.log", "a.log.1");
    put("a.log", "33\n44\n55\n");
    assertThat(run(follower.source, Settings.NONE, plan.tasks(0)).rows()).containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource({
    "sales-03-01.csv, sales-03-02.csv, 2",
    "sales-03-01.csv, sales-03-02.csv, 2000",
    "sales.2024.03.01.csv, sales.2024.03.02.csv, 2",
    "03-01/sales.csv, 03-02/sales.csv, 2",
    "sales 03-01.csv, sales 03-02.csv, 2",
    "part-1.csv, part-2.csv, 2000",
    "sales-31Jan2024.csv, sales-01Feb2024.csv, 2000",
    "sales-Monday.csv, sales-Tuesday.csv, 2000",
    "sales-9f3ab.csv, sales-c71de.csv, 2000",
    "north.csv, south.csv, 2"
  })
  void aNewFileThatBeginsLikeAnArchivedOneIsNew(String first, String second, int common)
      throws IOException {
    follower.pieceBytes = 5000;
    put(first, lines(0, common));
    load();
    move(first, "../archived");
    put(second, lines(0, common + 1));
    assertThat(load()).isEqualTo(numbers(0, common + 1));
  }

  @Test
  void aDaysFileThatIsTheBeginningOfAnothersIsNoCopy() throws IOException {
    put("sales 2024-03-01.csv", "1\n2\n");
    put("sales 2024-03-02.csv", "1\n");
    put("sales.csv", "3\n4\n");
    put("sales-2.csv", "3\n");
    assertThat(load()).containsExactly("1", "2", "1", "3", "3", "4");
  }

  @ParameterizedTest
  @CsvSource({
    "local0.1, local0.2.gz, 2",
    "web-1.log, web-2.log, 2000",
    "a.csv, done/a.csv, 2",
    "a.log, a.log-01Mar2024.gz, 2",
    "a.log, 2024-03-01-a.log.gz, 2"
  })
  void aFileIsKnownAfterAMoveThatCopiesIt(String name, String moved, int size) throws IOException {
    follower.pieceBytes = 5000;
    put(name, lines(0, size));
    load();
    put(moved, lines(0, size));
    Files.delete(folder.resolve(name));
    assertThat(load()).isEmpty();
  }

  @Test
  void aDaysLogIsReadToItsEndAfterCompressionTookItOutOfTheLocation() throws IOException {
    locate("*.log");
    follower.pieceBytes = 5000;
    put("a-20300101.log", "1\n");
    load();
    Files.delete(folder.resolve("a-20300101.log"));
    stamp(
        Scans.write(
            folder.resolve("a-20300101.log.gz"),
            Arrays.copyOf(Scans.gzip("1\n2\n".getBytes(UTF_8)), 12)));
    put("a-20300102.log", "3\n");
    assertThat(load()).containsExactly("3");
    assertThat(follower.planned.plan().unfinished()).hasSize(1);
    put("a-20300101.log.gz", "1\n2\n");
    assertThat(load()).containsExactly("2");
    assertThat(load()).isEmpty();
  }

  @Test
  void aFolderFromWhichLoadedFilesKeepBeingDeletedCanBeListed() throws IOException {
    for (int i = 0; i < 60; i++) {
      put("f" + i, i + "\n");
    }
    load();
    put("new", "new\n");
    int[] entries = {0};
    follower.lister =
        RacedLister.of(
            CONFIGURATION,
            () -> {
              if (entries[0]++ % 20 == 0) {
                assertThat(folder.resolve("f" + entries[0] / 20).toFile().delete()).isTrue();
              }
            });
    assertThat(load()).containsExactly("new");
  }

  @Test
  void aLongFileIsKnownUnderAnyName() throws IOException {
    follower.pieceBytes = 5000;
    put("live.log", lines(0, 2000));
    load();
    put("archive/march.gz", lines(0, 2001));
    Files.delete(folder.resolve("live.log"));
    assertThat(load()).containsExactly("2000");
  }

  @Test
  void aShortFileIsKnownUnderAnyNameByItsInode() throws IOException {
    put("live.log", "1\n");
    load();
    move("live.log", "march");
    assertThat(load()).isEmpty();
    append("march", "2\n");
    assertThat(load()).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.log~", "a.log.bak", "a - Copy.log"})
  void anEditorsBackupIsNotLoaded(String backup) throws IOException {
    put("a.log", "1\n2\n");
    load();
    move("a.log", backup);
    put("a.log", "1\n2\n3\n");
    assertThat(load()).containsExactly("3");
    assertThat(load()).isEmpty();
  }

  @Test
  void aLogIsFollowedWhenRotationTakesItOutOfTheLocation() throws IOException {
    locate("a.log");
    put("a.log.9", "old\n");
    put("a.log", "1\n");
    load();
    append("a.log", "2\n");
    move("a.log", "a.log.2");
    put("a.log.1", "3\n");
    put("a-2.log", "another log\n");
    put("a.log", "4\n");
    assertThat(load()).containsExactlyInAnyOrder("2", "3", "4");
    append("a.log.1", "5\n");
    assertThat(load()).containsExactly("5");
  }

  @Test
  void aNewLogThatBeginsAlikeDoesNotHideTheOneThatLeftTheLocation() throws IOException {
    locate("*.log");
    put("a.log", "started\n");
    load();
    append("a.log", "1\n");
    move("a.log", "a.log.1");
    put("a.log", "started\n2\n");
    assertThat(load()).containsExactlyInAnyOrder("1", "started", "2");
  }

  @Test
  void aLinkThatHasMovedOnTwiceLeavesNoDayOut() throws IOException {
    put("../real/20300101.log", "1\n");
    Files.createSymbolicLink(folder.resolve("current"), root.resolve("real/20300101.log"));
    load();
    put("../real/20300101.log.gz", "1\n2\n");
    put("../real/20300102.log", "3\n");
    put("../real/20300103.log", "4\n");
    Files.delete(root.resolve("real/20300101.log"));
    Files.delete(folder.resolve("current"));
    Files.createSymbolicLink(folder.resolve("current"), root.resolve("real/20300103.log"));
    assertThat(load()).containsExactlyInAnyOrder("2", "3", "4");
    assertThat(load()).isEmpty();
  }

  @Test
  void aLogThatCannotBeFoundAfterRotationIsNamed() throws IOException {
    put("a.log", "1\n");
    load();
    move("a.log", "../elsewhere");
    put("a.log", "2\n");
    assertThat(load()).containsExactly("2");
    assertThat(follower.notes()).singleElement().asString().contains("a.log", "LOCATION");
  }

  @Test
  void aLinksFormerTargetIsReadToItsEnd() throws IOException {
    put("../real/0301.log", "1\n");
    Files.createSymbolicLink(folder.resolve("current"), root.resolve("real/0301.log"));
    load();
    append("../real/0301.log", "2\n");
    put("../real/0302.log", "3\n");
    Files.delete(folder.resolve("current"));
    Files.createSymbolicLink(folder.resolve("current"), root.resolve("real/0302.log"));
    assertThat(load()).containsExactlyInAnyOrder("2", "3");
    assertThat(load()).isEmpty();
  }

  @Test
  void neitherHalfOfALineThatTruncationCutIsARow() throws IOException {
    put("a.log", "100\n12");
    load();
    put("a.log.1", "100\n12");
    put("a.log", "");
    assertThat(load()).isEmpty();
    assertThat(held()).isEmpty();
    append("a.log", "3456\n200\n");
    assertThat(load()).containsExactly("200");
    assertThat(follower.keptRejects).extracting(Scans.Rejected::line).containsExactly("12", "3456");
  }

  @Test
  void theZerosThatAWriterLeavesAfterTruncationAreNoData() throws IOException {
    put("a.log", "100\n200\n");
    load();
    put("a.log.1", "100\n200\n");
    put("a.log", "\0".repeat(8) + "300\n");
    assertThat(load()).containsExactly("300");
    append("a.log", "400\n");
    assertThat(load()).containsExactly("400");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theLedgerMovesWithItsTargetAndSource(boolean knowsFormerHome) throws IOException {
    follower.home = "file:" + root + "/dst";
    put("a.log", "1\n");
    load();
    put("../copy/in/a.log.1", "1\n2\n");
    put("../copy/in/a.log", "3\n");
    follower.source = text(root.resolve("copy/in"), "s string");
    follower.home = "file:" + root + "/copy/dst";
    follower.formerHome = knowsFormerHome ? follower.formerHome : null;
    assertThat(load()).containsExactly("3", "2");
  }

  @Test
  void aSourceThatStayedBehindIsNotMovedWithItsTarget() throws IOException {
    follower.home = "file:" + root + "/dst";
    put("a.log", "1\n");
    load();
    append("a.log", "2\n");
    follower.home = "file:" + root + "/copy/dst";
    assertThat(load()).containsExactly("2");
  }
}
