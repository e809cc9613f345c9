package dev.forager.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SettingTest {
  @Test
  void manualHasTheRegistrysTable() throws IOException {
    String table =
        Arrays.stream(Setting.values())
            .map(Setting::manualRow)
            .collect(Collectors.joining("\n", "|---|---|---|\n", "\n\n"));
    assertThat(Files.readString(Path.of("docs/scripts.md")).replace("\r", ""))
        .withFailMessage("docs/scripts.md needs this table of settings:%n%s", table)
        .contains(table);
  }
}
