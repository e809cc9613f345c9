package dev.forager.source;

import static dev.forager.source.Scans.plan;
import static dev.forager.source.Scans.scan;
import static dev.forager.source.Scans.scanInPieces;
import static dev.forager.source.Scans.text;
import static dev.forager.source.Scans.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.Scans.Outcome;
import dev.forager.source.Scans.Rejected;
import dev.forager.source.account.Reject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadLinesTest {
  private static final String COLUMNS = "n int; s string";

  @TempDir Path folder;

  @Test
  void everyLineIsCountedOnceAndNumberedTrulyHoweverTheFileIsCut() throws IOException {
    Path file =
        write(folder.resolve("a"), "1,a\r\n\r\n#c\nabc,b\n2,c,d\n \t\n3,e\n4,f\nxyz,g\n5,h");
    Source source = text(folder, COLUMNS, "forager.comment.prefix", "#");
    for (int bytes = 1; bytes <= Files.size(file); bytes++) {
      Outcome outcome = scanInPieces(source, Settings.NONE, bytes);
      assertThat(outcome.rows()).containsExactly("1|a", "3|e", "4|f", "5|h");
      assertThat(outcome.counts()).isEqualTo(new LineCounts(3, 3, 4));
      assertThat(outcome.rejects())
          .extracting(Rejected::file, Rejected::offset, Rejected::raw)
          .containsExactly(
              tuple("file:" + file, 10L, "abc,b"),
              tuple("file:" + file, 16L, "2,c,d"),
              tuple("file:" + file, 33L, "xyz,g"));
      assertThat(outcome.summary().samples()).extracting(Reject::line).containsExactly(4L, 5L, 9L);
      assertThat(outcome.summary().notes().get(0)).contains("2 lines", file + ":4\n", "abc,b");
      assertThat(outcome.summary().notes().get(1)).contains("1 line ", file + ":5\n");
      assertThat(outcome.summary().refusal()).isEmpty();
    }
  }

  @Test
  void failModeNamesTheTrueLineOfASplitFile() throws IOException {
    Path file = write(folder.resolve("a"), "1,a\n".repeat(30) + "x,b\n2,c\n");
    Settings fail = Settings.NONE.with(Setting.BAD_LINES, "fail");
    assertThatThrownBy(() -> scanInPieces(text(folder, COLUMNS), fail, 50))
        .isInstanceOf(ForagerException.class)
        .hasMessageContainingAll(file + ":31:", "x,b", Setting.BAD_LINES.key());
  }

  @Test
  void nullModeGivesHivesRowsAndTheSessionWinsOverTheTable() throws IOException {
    write(folder.resolve("a"), "x,b\n\n1\n");
    Source source = text(folder, COLUMNS, Setting.BAD_LINES.key(), "null");
    assertThat(scan(source).rows()).containsExactly("NULL|b", "NULL|NULL", "1|NULL");
    assertThat(scan(source, Settings.NONE.with(Setting.BAD_LINES, "reject")).counts())
        .isEqualTo(new LineCounts(1, 2, 0));
  }

  @ParameterizedTest
  @CsvSource({
    "5, 5, , false",
    "5, 6, , true",
    "200, 100, , false",
    "1918, 101, , true",
    "1919, 101, , false",
    "200, 300, 0.6, false",
    "200, 301, 0.6, true",
    "999, 1, 0, true",
    "0, 500, 1, false"
  })
  void limits(int good, int bad, String limit, boolean refused) throws IOException {
    write(folder.resolve("a"), "1,a\n".repeat(good) + "x\n".repeat(bad));
    Settings settings =
        limit == null ? Settings.NONE : Settings.NONE.with(Setting.REJECT_LIMIT, limit);
    assertThat(scan(text(folder, COLUMNS), settings).summary().refusal().isPresent())
        .isEqualTo(refused);
  }

  @Test
  void skippedLinesDoNotHideThatNothingFits() throws IOException {
    write(folder.resolve("a"), "secret\n\n\n");
    assertThat(scan(text(folder, COLUMNS)).summary().refusal().orElseThrow())
        .contains("default.src", "a:1", Setting.REJECT_LIMIT.key())
        .doesNotContain("secret");
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 1_000_000})
  void oneBadFileAmongGoodOnesFailsTheLoad(int pieceBytes) throws IOException {
    write(folder.resolve("good"), "1,a\n".repeat(3000));
    write(folder.resolve("odd"), "1,a\nx\n".repeat(101));
    Source source = text(folder, COLUMNS);
    assertThat(scanInPieces(source, Settings.NONE, pieceBytes).summary().refusal().orElseThrow())
        .contains("/odd: 101 of 202 lines");
    assertThat(scan(source, Settings.NONE.with(Setting.REJECT_LIMIT, "0.1")).summary().refusal())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"5%", "5", "-1", "NaN"})
  void aLimitThatIsNoFractionIsRefusedAtPlanning(String limit) {
    assertThatThrownBy(
            () -> plan(text(folder, COLUMNS, Setting.REJECT_LIMIT.key(), limit), Settings.NONE, 1))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("fraction");
  }

  @Test
  void shownTextIsShortAndHarmlessWhileTheTableKeepsAll() throws IOException {
    String line = "\u001b[2J" + "x".repeat(5000);
    write(folder.resolve("a\u001b"), line + "\n");
    Outcome outcome = scan(text(folder, COLUMNS));
    assertThat(outcome.summary().notes().get(0))
        .contains("\\x1b[2J")
        .doesNotContain("\u001b")
        .hasSizeLessThan(1000);
    assertThat(outcome.rejects().get(0).line()).isEqualTo(line);
  }

  @Test
  void theResultStaysSmallWhateverIsRejected() throws IOException {
    for (int i = 0; i < 100; i++) {
      write(folder.resolve("f" + i), "a line that does not fit\n".repeat(150));
    }
    Outcome outcome = scan(text(folder, COLUMNS));
    assertThat(outcome.rejects()).hasSize(15_000);
    assertThat(org.apache.commons.lang3.SerializationUtils.serialize(outcome.results().get(0)))
        .hasSizeLessThan(10_000);
  }

  @Test
  void aLineOver16MiBIsOneReject() throws IOException {
    write(folder.resolve("a"), "1,a\n2," + "x".repeat(20 << 20) + "\r\n3,c\nbad\n4,d\n");
    Outcome outcome = scanInPieces(text(folder, COLUMNS), Settings.NONE, 7 << 20);
    assertThat(outcome.rows()).containsExactly("1|a", "3|c", "4|d");
    assertThat(outcome.rejects().get(0).offset()).isEqualTo(4);
    assertThat(outcome.rejects().get(0).raw()).startsWith("2,x").hasSize(64 << 10);
    assertThat(outcome.summary().samples()).extracting(Reject::line).containsExactly(2L, 4L);
  }

  @Test
  void anUndeclaredCharsetNamesTheSetting() throws IOException {
    write(folder.resolve("a"), "1,天气\n".getBytes(Charset.forName("GBK")));
    assertThat(scan(text(folder, COLUMNS)).summary().refusal().orElseThrow())
        .contains("serialization.encoding");
  }
}
