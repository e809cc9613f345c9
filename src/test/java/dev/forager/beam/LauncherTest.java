package dev.forager.beam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LauncherTest {
  @Test
  void aParameterWithTheNameOfAnOptionSetsItToo() {
    Launcher launcher = new Launcher(List.of(), Map.of("targetParallelism", "7", "input", "/logs"));

    assertThat(launcher.parallelism()).isEqualTo(7);
  }

  @Test
  void aRunnerThatIsNotThereNamesTheRemedy() {
    Launcher launcher = new Launcher(List.of("--runner=SamzaRunner"), Map.of());

    assertThatThrownBy(launcher::isInProcess)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("docs/runners.md");
  }
}
