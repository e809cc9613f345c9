package dev.forager.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.beam.Progress;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private static final Progress QUARTER = new Progress(500_000_000, 2_000_000, 1234);
  private static final long TOTAL = 2_000_000_000;

  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private Streams streams(boolean isTerminal) {
    return new Streams(
        InputStream.nullInputStream(),
        OutputStream.nullOutputStream(),
        new PrintStream(err, true, UTF_8),
        isTerminal);
  }

  @Test
  void aTerminalGetsABarThatIsErased() {
    ProgressLine line = ProgressLine.of(streams(true), true);

    line.show(QUARTER, TOTAL, Duration.ofSeconds(25));
    line.clear();

    assertThat(err.toString(UTF_8))
        .isEqualTo(
            "\r\033[K[####------------] 500.0M/2.0GB, 80.0k lines/s, 1.2k rejects, 1:15 left\r\033[K");
  }

  @Test
  void aLogGetsAPlainLineEveryHalfMinute() {
    ProgressLine line = ProgressLine.of(streams(false), true);

    for (int second = 1; second <= 70; second++) {
      line.show(QUARTER, TOTAL, Duration.ofSeconds(second));
    }
    line.clear();

    assertThat(err.toString(UTF_8)).hasLineCount(2).doesNotContain("\033", "\r");
  }

  @Test
  void silenceShowsNothing() {
    ProgressLine.of(streams(true), false).show(QUARTER, TOTAL, Duration.ofMinutes(1));

    assertThat(err.size()).isZero();
  }
}
