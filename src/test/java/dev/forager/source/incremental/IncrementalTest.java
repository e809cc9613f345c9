package dev.forager.source.incremental;

import static dev.forager.source.Scans.SIMPLE;
import static dev.forager.source.Scans.descriptor;
import static dev.forager.source.Scans.gzip;
import static dev.forager.source.Scans.run;
import static dev.forager.source.Scans.source;
import static dev.forager.source.Scans.text;
import static dev.forager.source.Scans.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.forager.error.UsageException;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.ScanPlan;
import dev.forager.source.account.Reject;
import dev.forager.source.account.ScanResult;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest extends FollowedFolder {
  @Test
  void lateGrownAndGzippedFiles() throws IOException {
    put("b.log", "1\n2\n");
    assertThat(load()).containsExactly("1", "2");
    append("b.log", "3\n4");
    put("a-late.log", "late\n");
    assertThat(load()).containsExactly("late", "3");
    assertThat(follower.notes()).singleElement().asString().contains("b.log", "rotated");
    put("b.log.1.gz", "1\n2\n3\n40");
    replace("b.log", "5\n");
    assertThat(load()).containsExactly("5", "40");
    assertThat(follower.notes()).isEmpty();
    assertThat(load()).isEmpty();
  }

  @Test
  void aRunWithNothingNewOpensNoFileAndLeavesTheLedgerAlone() throws IOException {
    put("a", "1\n2");
    put("a.1", "1\n");
    put("b.gz", "3\n");
    load();
    String before = follower.ledger;
    for (String name : List.of("a", "a.1", "b.gz")) {
      // Any read would now find other lines, or a corrupt file.
      Path file = folder.resolve(name);
      FileTime modified = Files.getLastModifiedTime(file);
      Files.setLastModifiedTime(write(file, "\n".repeat((int) Files.size(file))), modified);
    }
    assertThat(load()).isEmpty();
    assertThat(follower.planned.plan().weightOf(0)).isZero();
    assertThat(follower.ledger).isEqualTo(before);
    assertThat(follower.notes()).hasSize(1);
  }

  @Test
  void aLastLineIsTakenOnceItsFileIsStillAndItsRestIsNeverARow() throws IOException {
    put("a", "1\nunfini");
    assertThat(load()).containsExactly("1");
    pass(Duration.ofSeconds(599));
    assertThat(load()).isEmpty();
    pass(Duration.ofSeconds(1));
    assertThat(load()).containsExactly("unfini");
    append("a", "shed\n2\n");
    assertThat(load()).containsExactly("2");
    assertThat(follower.outcome.summary().samples())
        .extracting(Reject::line, Reject::text)
        .containsExactly(tuple(2L, "shed"));
  }

  @Test
  void withNoWaitALastLineIsTakenAtOnce() throws IOException {
    follower.source = text(folder, "s string", Setting.INCREMENTAL_WAIT.key(), "0");
    put("a", "1\n2");
    pass(Duration.ofSeconds(-5));
    assertThat(load()).containsExactly("1", "2");
    assertThat(follower.notes()).isEmpty();
  }

  @Test
  void aCarriageReturnAtTheEndWaitsForItsLineFeed() throws IOException {
    put("a", "\ufeff1\r\n2\r");
    assertThat(load()).containsExactly("1");
    append("a", "\n");
    assertThat(load()).containsExactly("2");
    assertThat(follower.outcome.counts().lines()).isOne();
  }

  @Test
  void filesThatBeginAlikeAreAllLoaded() throws IOException {
    follower.pieceBytes = 5000;
    String same = "same\n".repeat(2000);
    put("a", same + "a\n" + same);
    assertThat(load()).hasSize(4001);
    put("a-errors", same + "a\n" + same);
    put("longer", same + "a\n" + same + "more\n");
    assertThat(load()).hasSize(8003);
  }

  @Test
  void aNewLogThatBeginsWithAllOfTheRotatedOne() throws IOException {
    put("a.log", "started\n");
    load();
    Files.move(folder.resolve("a.log"), folder.resolve("a.log.1"));
    put("a.log", "started\nx\n");
    assertThat(load()).containsExactly("started", "x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.log.1", "a-20300101.log", "a.log.gz", "old/a.log-1.gz"})
  void aCopyIsLeftAloneUntilItsOriginalHasGone(String copy) throws IOException {
    put("a.log", "1\n2\nta");
    put(copy, "1\n2\nta");
    assertThat(load()).containsExactly("1", "2");
    Files.delete(folder.resolve("a.log"));
    pass(Duration.ofMinutes(10));
    assertThat(load()).containsExactly("ta");
  }

  @Test
  void aFileThatIsStillBeingCompressedWaitsButNotForEver() throws IOException {
    String lines = new Random(1).longs(2000).mapToObj(n -> n + "\n").collect(Collectors.joining());
    follower.pieceBytes = 20_000;
    put("a.1", lines);
    byte[] packed = gzip(lines.getBytes(UTF_8));
    for (int length : new int[] {5, packed.length / 2}) {
      stamp(write(folder.resolve("a.1.gz"), Arrays.copyOf(packed, length)));
      assertThat(load()).hasSize(length == 5 ? 2000 : 0);
      assertThat(follower.planned.plan().unfinished())
          .containsExactly("file:" + folder.resolve("a.1.gz"));
    }
    pass(Duration.ofMinutes(10));
    assertThat(load()).isEmpty();
    assertThat(follower.held()).singleElement().asString().contains("a.1.gz", "cut short");
  }

  @Test
  void truncationBetweenPlanningAndReadingFailsTheLoad() throws IOException {
    put("a.log", "1\n2\n");
    ScanPlan plan = follower.plan().plan();
    put("a.log.1", "1\n2\n");
    put("a.log", "3\n4\n5\n");
    assertThatThrownBy(() -> run(follower.source, Settings.NONE, plan.tasks(0)))
        .hasMessageContainingAll("a.log", "rotated");
    assertThat(load()).containsExactly("3", "4", "5", "1", "2");
  }

  @Test
  void resultsThatMissAPieceCannotBeRecorded() throws IOException {
    put("a", "line\n".repeat(5));
    load();
    for (int lost = 0; lost < 3; lost++) {
      List<ScanResult> results = new ArrayList<>(follower.outcome.results());
      results.removeIf(result -> result.counts().lines() == 0);
      results.remove(lost);
      assertThatThrownBy(() -> follower.planned.increment().ledgerAfter(results))
          .hasMessageContaining("not each read once");
    }
  }

  @Test
  void headersAreSkippedOnceAndLineNumbersCarryOn() throws IOException {
    follower.source = text(folder, "n int", "skip.header.line.count", "2");
    put("a", "title\n");
    assertThat(load()).isEmpty();
    append("a", "n\n1\n");
    assertThat(load()).containsExactly("1");
    append("a", "2\n3\n4\n5\nx\n");
    assertThat(load()).containsExactly("2", "3", "4", "5");
    assertThat(follower.outcome.summary().samples()).extracting(Reject::line).containsExactly(8L);
  }

  @Test
  void aFileWithAFooterWaitsWhole() throws IOException {
    follower.source = text(folder, "s string", "skip.footer.line.count", "1");
    put("a", "1\n2\n");
    assertThat(load()).isEmpty();
    assertThat(follower.notes()).singleElement().asString().contains("footer");
    append("a", "total\n");
    pass(Duration.ofMinutes(10));
    assertThat(load()).containsExactly("1", "2");
  }

  @Test
  void aLargeLogThatGrewIsNotReadFromItsStartAgain() throws IOException {
    follower.pieceBytes = 40 << 20;
    follower.source = text(folder, "s string", "forager.comment.prefix", "#");
    put("a", ("#".repeat(1023) + "\n").repeat(65 << 10));
    load();
    try (RandomAccessFile file = new RandomAccessFile(folder.resolve("a").toFile(), "rw")) {
      file.seek(1 << 20);
      file.write('x');
    }
    append("a", "new\n");
    assertThat(load()).containsExactly("new");
  }

  @Test
  void partitionsThatAStatementLeavesOutAreRemembered() throws IOException {
    put("p=1/a+b%\t", "1\n");
    put("p=2/a", "1\n");
    Source first = text(folder.resolve("p=1"), "s string");
    follower.source = first;
    load();
    follower.source = text(folder.resolve("p=2"), "s string");
    assertThat(load()).containsExactly("1");
    pass(Duration.ofDays(100));
    load();
    follower.source = first;
    assertThat(load()).isEmpty();
  }

  @Test
  void theLedgerKeepsOnlyTheLastOfTheFilesThatAreLongGone() throws IOException {
    follower.pieceBytes = 100;
    for (int month = 0; month < 3; month++) {
      for (int i = 0; i < 600; i++) {
        put("m" + month + "/f" + i, "line " + month + " " + i + "\n");
      }
      assertThat(load()).hasSize(600);
      Files.move(folder.resolve("m" + month), root.resolve("m" + month));
      load();
      pass(Duration.ofDays(31));
    }
    load();
    assertThat(follower.ledger.lines()).hasSize(1 + 1000);
    Files.move(root.resolve("m2"), folder.resolve("m2"));
    assertThat(load()).isEmpty();
  }

  @Test
  void aLedgerThatCannotBeUnderstoodStopsTheLoad() {
    follower.ledger = "forager-ledger 3\n";
    assertThatThrownBy(this::load).hasMessageContaining("newer Forager");
    follower.ledger = "forager-ledger 1\ndefault.src\tfile:/a\n";
    assertThatThrownBy(this::load).hasMessageContaining("damaged");
  }

  @Test
  void onlyTextCanBeTakenUp() {
    follower.source = source(descriptor(folder, "s string", SIMPLE, "my.Format"));
    assertThatThrownBy(this::load)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(Setting.INCREMENTAL.key());
  }
}
