package dev.forager.scan;

import static dev.forager.scan.Scans.CONFIGURATION;
import static dev.forager.scan.Scans.SIMPLE;
import static dev.forager.scan.Scans.descriptor;
import static dev.forager.scan.Scans.gzip;
import static dev.forager.scan.Scans.pieces;
import static dev.forager.scan.Scans.run;
import static dev.forager.scan.Scans.sent;
import static dev.forager.scan.Scans.source;
import static dev.forager.scan.Scans.text;
import static dev.forager.scan.Scans.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.forager.error.UsageException;
import dev.forager.input.Stillness;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.scan.Scans.Outcome;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest {
  @TempDir Path folder;

  private Source source;
  private String ledger;
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private int pieceBytes = 7;
  private IncrementalPlan planned;
  private Outcome outcome;

  @BeforeEach
  void declareSource() {
    source = text(folder, "s string");
  }

  @Test
  void lateGrownAndGzippedFiles() throws IOException {
    put("b.log", "1\n2\n");
    assertThat(load()).containsExactly("1", "2");
    append("b.log", "3\n4");
    put("a-late.log", "late\n");
    assertThat(load()).containsExactly("late", "3");
    assertThat(notes()).singleElement().asString().contains("b.log", "ten minutes");
    put("b.log.1.gz", "1\n2\n3\n40");
    put("b.log", "5\n");
    assertThat(load()).containsExactly("5", "40");
    assertThat(notes()).isEmpty();
    assertThat(load()).isEmpty();
  }

  @Test
  void aRunWithNothingNewOpensNoFileAndLeavesTheLedgerAlone() throws IOException {
    put("a", "1\n2");
    put("a.1", "1\n");
    put("b.gz", "3\n");
    load();
    String before = ledger;
    for (String name : List.of("a", "a.1", "b.gz")) {
      // Any read would now find other lines, or a corrupt file.
      Path file = folder.resolve(name);
      FileTime modified = Files.getLastModifiedTime(file);
      Files.setLastModifiedTime(write(file, "\n".repeat((int) Files.size(file))), modified);
    }
    assertThat(load()).isEmpty();
    assertThat(planned.plan().bytes()).isZero();
    assertThat(ledger).isEqualTo(before);
    assertThat(notes()).hasSize(1);
  }

  @Test
  void aLastLineIsTakenOnceItsFileIsStillAndItsRestIsNeverARow() throws IOException {
    put("a", "1\nunfini");
    assertThat(load()).containsExactly("1");
    now = now.plusSeconds(599);
    assertThat(load()).isEmpty();
    now = now.plusSeconds(1);
    assertThat(load()).containsExactly("unfini");
    append("a", "shed\n2\n");
    assertThat(load()).containsExactly("2");
    assertThat(outcome.summary().samples())
        .extracting(Reject::line, Reject::text)
        .containsExactly(tuple(2L, "shed"));
  }

  @Test
  void withNoWaitALastLineIsTakenAtOnce() throws IOException {
    source = text(folder, "s string", Stillness.KEY, "0");
    put("a", "1\n2");
    now = now.minusSeconds(5);
    assertThat(load()).containsExactly("1", "2");
    assertThat(notes()).isEmpty();
  }

  @Test
  void aCarriageReturnAtTheEndWaitsForItsLineFeed() throws IOException {
    put("a", "\ufeff1\r\n2\r");
    assertThat(load()).containsExactly("1");
    append("a", "\n");
    assertThat(load()).containsExactly("2");
    assertThat(outcome.counts().lines()).isOne();
  }

  @Test
  void filesThatBeginAlikeAreAllLoaded() throws IOException {
    pieceBytes = 5000;
    String same = "same\n".repeat(2000);
    put("a", same + "a\n" + same);
    assertThat(load()).hasSize(4001);
    put("a-errors", same + "a\n" + same);
    put("longer", same + "a\n" + same + "more\n");
    assertThat(load()).hasSize(8003);
    put("a", same + "b\n" + same);
    assertThat(load()).hasSize(4001).contains("b");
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
  void aCopyIsLeftAloneUntilItsOriginalIsTruncated(String copy) throws IOException {
    put("a.log", "1\n2\nta");
    put(copy, "1\n2\nta");
    assertThat(load()).containsExactly("1", "2");
    put("a.log", "");
    now = now.plusSeconds(600);
    assertThat(load()).containsExactly("ta");
  }

  @Test
  void aFileThatIsStillBeingCompressedWaitsButNotForEver() throws IOException {
    String lines = new Random(1).longs(2000).mapToObj(n -> n + "\n").collect(Collectors.joining());
    pieceBytes = 20_000;
    put("a.1", lines);
    byte[] packed = gzip(lines.getBytes(UTF_8));
    for (int length : new int[] {5, packed.length / 2}) {
      stamp(write(folder.resolve("a.1.gz"), Arrays.copyOf(packed, length)));
      assertThat(load()).hasSize(length == 5 ? 2000 : 0);
      assertThat(planned.plan().unfinished()).containsExactly("file:" + folder.resolve("a.1.gz"));
    }
    now = now.plusSeconds(600);
    assertThatThrownBy(this::load).hasMessageContainingAll("a.1.gz", "cut short");
  }

  @Test
  void rotationBetweenPlanningAndReadingFailsTheLoad() throws IOException {
    put("a.log", "1\n2\n");
    planned = planIncrement();
    Files.move(folder.resolve("a.log"), folder.resolve("a.log.1"));
    put("a.log", "3\n4\n5\n");
    assertThatThrownBy(() -> run(source, Settings.NONE, planned.plan().tasks()))
        .hasMessageContainingAll("a.log", "rotated");
    assertThat(load()).containsExactly("3", "4", "5", "1", "2");
  }

  @Test
  void resultsThatMissAPieceCannotBeRecorded() throws IOException {
    put("a", "line\n".repeat(5));
    load();
    for (int lost = 0; lost < 3; lost++) {
      List<ScanResult> results = new ArrayList<>(outcome.results());
      results.removeIf(result -> result.counts().lines() == 0);
      results.remove(lost);
      assertThatThrownBy(() -> planned.increment().ledgerAfter(results))
          .hasMessageContaining("not each read once");
    }
  }

  @Test
  void headersAreSkippedOnceAndLineNumbersCarryOn() throws IOException {
    source = text(folder, "n int", "skip.header.line.count", "2");
    put("a", "title\n");
    assertThat(load()).isEmpty();
    append("a", "n\n1\n");
    assertThat(load()).containsExactly("1");
    append("a", "2\n3\n4\n5\nx\n");
    assertThat(load()).containsExactly("2", "3", "4", "5");
    assertThat(outcome.summary().samples()).extracting(Reject::line).containsExactly(8L);
  }

  @Test
  void aFileWithAFooterWaitsWhole() throws IOException {
    source = text(folder, "s string", "skip.footer.line.count", "1");
    put("a", "1\n2\n");
    assertThat(load()).isEmpty();
    assertThat(notes()).singleElement().asString().contains("footer");
    append("a", "total\n");
    now = now.plusSeconds(600);
    assertThat(load()).containsExactly("1", "2");
  }

  @Test
  void aLargeLogThatGrewIsNotReadFromItsStartAgain() throws IOException {
    pieceBytes = 40 << 20;
    source = text(folder, "s string", "forager.comment.prefix", "#");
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
    source = first;
    load();
    source = text(folder.resolve("p=2"), "s string");
    assertThat(load()).containsExactly("1");
    now = now.plus(Duration.ofDays(100));
    load();
    source = first;
    assertThat(load()).isEmpty();
  }

  @Test
  void theLedgerForgetsFilesThatAreLongGone() throws IOException {
    pieceBytes = 100;
    for (int day = 0; day < 200; day++) {
      put("day" + day, "line " + day + "\n");
      Files.deleteIfExists(folder.resolve("day" + (day - 3)));
      assertThat(load()).containsExactly("line " + day);
      now = now.plus(Duration.ofDays(1));
    }
    assertThat(ledger.lines()).hasSizeBetween(30, 40);
  }

  @Test
  void aLedgerThatCannotBeUnderstoodStopsTheLoad() {
    ledger = "forager-ledger 2\n";
    assertThatThrownBy(this::load).hasMessageContaining("newer Forager");
    ledger = "forager-ledger 1\ndefault.src\tfile:/a\n";
    assertThatThrownBy(this::load).hasMessageContaining("damaged");
  }

  @Test
  void onlyTextCanBeTakenUp() {
    source = source(descriptor(folder, "s string", SIMPLE, "my.Format"));
    assertThatThrownBy(this::load)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(Increment.KEY);
  }

  /** Rotation is played in its real steps, and a load may come between any two of them. */
  @Test
  void anyHistoryOfRotationsGivesEachLineOnce(@TempDir Path root) throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      folder = Files.createDirectory(root.resolve("seed" + seed));
      declareSource();
      ledger = null;
      pieceBytes = 40;
      History history = new History(new Random(seed));
      for (int step = 0; step < 25; step++) {
        history.step();
      }
      history.finishLine();
      history.loaded.addAll(load());
      assertThat(history.loaded)
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(history.written);
    }
  }

  private final class History {
    final Random random;
    final List<String> written = new ArrayList<>();
    final List<String> loaded = new ArrayList<>();
    final List<String> rotated = new ArrayList<>();
    String rest = "";
    int rotations;

    History(Random random) throws IOException {
      this.random = random;
      put("app.log", "");
    }

    void step() throws IOException {
      switch (random.nextInt(7)) {
        case 0 -> rename();
        case 1 -> copyAndTruncate();
        case 2 -> compress();
        default -> writeLines();
      }
      mayLoad();
    }

    void mayLoad() throws IOException {
      now = now.plusSeconds(1);
      if (random.nextBoolean()) {
        loaded.addAll(load());
      }
    }

    void writeLines() throws IOException {
      finishLine();
      String line = "a line that begins like all others " + written.size();
      written.add(line);
      int cut = random.nextBoolean() ? line.length() + 1 : random.nextInt(line.length());
      append("app.log", (line + "\n").substring(0, cut));
      rest = (line + "\n").substring(cut);
    }

    void finishLine() throws IOException {
      append("app.log", rest);
      rest = "";
    }

    void rename() throws IOException {
      finishLine();
      Files.move(folder.resolve("app.log"), folder.resolve(nextName()));
      put("app.log", "");
    }

    void copyAndTruncate() throws IOException {
      finishLine();
      String name = nextName();
      String text = Files.readString(folder.resolve("app.log"));
      put(name, text.substring(0, text.length() / 2));
      mayLoad();
      put(name, text);
      mayLoad();
      if (random.nextBoolean()) {
        // A line that comes between the copy and the truncation is lost unless a load sees it.
        writeLines();
        finishLine();
        loaded.addAll(load());
      }
      put("app.log", "");
    }

    void compress() throws IOException {
      if (!rotated.isEmpty()) {
        String name = rotated.remove(0);
        put(name + ".gz", Files.readString(folder.resolve(name)));
        mayLoad();
        Files.delete(folder.resolve(name));
      }
    }

    String nextName() {
      rotated.add("app.log." + ++rotations);
      return "app.log." + rotations;
    }
  }

  private IncrementalPlan planIncrement() {
    return ScanPlanner.planIncrement(
        List.of(source), Set.of(), Settings.NONE, CONFIGURATION, 1, ledger, now);
  }

  private List<String> load() throws IOException {
    planned = planIncrement();
    outcome = run(source, Settings.NONE, pieces(planned.plan(), pieceBytes));
    ledger = sent(planned.increment()).ledgerAfter(outcome.results());
    return outcome.rows();
  }

  private List<String> notes() {
    return planned.increment().notes(outcome.results());
  }

  private void put(String name, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    now = now.plusMillis(1);
    stamp(write(folder.resolve(name), name.endsWith(".gz") ? gzip(bytes) : bytes));
  }

  private void append(String name, String text) throws IOException {
    now = now.plusMillis(1);
    stamp(Files.writeString(folder.resolve(name), text, StandardOpenOption.APPEND));
  }

  private void stamp(Path file) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(now));
  }
}
