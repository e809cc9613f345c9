package dev.forager.session.retry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.storage.disk.Host;
import dev.forager.table.hive.TestWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLogTest {
  private final Configuration configuration = Storage.configuration(Settings.NONE);
  @TempDir java.nio.file.Path folder;

  @Test
  void aRetrySeesHowFarTheFirstTryCame() {
    RunLog first = open("night");
    first.markStarted(0);
    first.markFinished(0);
    first.markStarted(1);
    first.markStarted(2);
    first.markRefused(2);

    RunLog retry = open("night");
    assertThat(retry.finished(0)).isTrue();
    assertThat(retry.started(1)).isTrue();
    assertThat(retry.finished(1)).isFalse();
    assertThat(retry.started(2)).isFalse();
    assertThat(retry.loadId(1))
        .isEqualTo(first.loadId(1))
        .isNotEqualTo(first.loadId(2))
        .isNotEqualTo(open("other").loadId(1));
    assertThat(open("other").finished(0)).isFalse();
  }

  @Test
  void aChangedScriptAndAnEmptyIdAreRefused() {
    open("night");
    assertThatThrownBy(() -> RunLog.open(folder.toString(), "night", "changed", configuration))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("new --runId");
    assertThatThrownBy(() -> open(" ")).isInstanceOf(UsageException.class);
  }

  @Test
  void theIdStaysText() {
    RunLog log = open("../../a:b\n" + "长".repeat(500));
    assertThat(log.loadId(3)).matches("[0-9A-Za-z-]+");
    assertThat(folder.toFile().list()).containsExactly(".forager-runs");
  }

  @Test
  void aLogOfTheFirstFormatIsUsedWhereItIsUntilItExpires() throws IOException {
    open("night").markFinished(0);
    java.nio.file.Path old =
        Files.move(folder.resolve(".forager-runs"), folder.resolve("_forager-runs"));
    assertThat(open("night").finished(0)).isTrue();
    openAfter(Duration.ofDays(31));
    assertThat(old).doesNotExist();
  }

  @Test
  void aRunIsForgottenAfterThirtyDays() {
    RunLog first = open("night");
    first.markFinished(0);
    openAfter(Duration.ofDays(29));
    assertThat(open("night").finished(0)).isTrue();
    openAfter(Duration.ofDays(31));
    assertThat(open("night").finished(0)).isFalse();
    assertThat(open("night").loadId(0)).isNotEqualTo(first.loadId(0));
  }

  private RunLog open(String runId) {
    return RunLog.open(folder.toString(), runId, "script", configuration);
  }

  private void openAfter(Duration time) {
    Clock later = Clock.offset(Clock.systemUTC(), time);
    RunLog.open(
        new Path("file:" + folder),
        "later",
        "script",
        new Host(new HadoopDisk(configuration), later, Duration.ZERO, TestWarehouse.LIVE));
  }
}
