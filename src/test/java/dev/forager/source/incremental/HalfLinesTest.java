package dev.forager.source.incremental;

import static dev.forager.source.Scans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.source.Scans;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a last line that has no line end is a whole line. */
class HalfLinesTest extends FollowedFolder {
  @ParameterizedTest
  @ValueSource(strings = {"600", "0", "close"})
  void itWaitsWhileAProcessHasTheFileOpen(String wait) throws IOException {
    follower.settings = Settings.NONE.with(Setting.INCREMENTAL_WAIT, wait);
    try (Writer writer = Files.newBufferedWriter(folder.resolve("a.log"))) {
      writer.append("100\n12").flush();
      assertThat(load()).containsExactly("100");
      assertThat(follower.notes()).singleElement().asString().contains("a.log", "closed");
      writer.append("3456\n");
    }
    assertThat(load()).containsExactly("123456");
  }

  @Test
  void aReaderDoesNotMakeItWait() throws IOException {
    put("a.log", "1\n2");
    pass(Duration.ofHours(1));
    try (InputStream reader = Files.newInputStream(folder.resolve("a.log"))) {
      assertThat(load()).containsExactly("1", "2");
      assertThat(reader.read()).isEqualTo('1');
    }
  }

  @Test
  void aPlainLoadRejectsItWhileAProcessHasTheFileOpen() throws IOException {
    try (Writer writer = Files.newBufferedWriter(folder.resolve("a.log"))) {
      writer.append("100\n12").flush();
      assertThat(scan(follower.source).rejects())
          .extracting(Scans.Rejected::line)
          .containsExactly("12");
    }
    assertThat(scan(follower.source).rows()).containsExactly("100", "12");
  }

  @Test
  void inAFileThatHasGrownItWaitsUntilRotation() throws IOException {
    put("a.log", "1\n");
    load();
    append("a.log", "2\n3");
    pass(Duration.ofDays(2));
    assertThat(load()).containsExactly("2");
    assertThat(load()).isEmpty();
    assertThat(follower.notes()).singleElement().asString().contains("rotated");
    move("a.log", "a.log.1");
    assertThat(load()).containsExactly("3");
  }

  @Test
  void theNextDaysFileCountsAsRotation() throws IOException {
    put("a-2030-01-01.log", "1\n");
    load();
    append("a-2030-01-01.log", "2");
    pass(Duration.ofDays(1));
    assertThat(load()).isEmpty();
    put("a-2030-01-02.log", "3\n");
    assertThat(load()).containsExactly("2", "3");
  }

  @Test
  void aSavedFileNeedNotWaitButOneThatGrowsDoes() throws IOException {
    follower.settings = Settings.NONE.with(Setting.INCREMENTAL_WAIT, "close");
    put("saved.csv", "1\n2");
    put("a.log", "3\n");
    assertThat(load()).containsExactly("3", "1", "2");
    append("a.log", "4");
    assertThat(load()).isEmpty();
    assertThat(follower.loadWith(Setting.INCREMENTAL_WAIT.key(), "0")).containsExactly("4");
  }
}
