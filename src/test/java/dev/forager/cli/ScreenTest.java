package dev.forager.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScreenTest {
  @Test
  void rowsKeepTheirTabsAndLoseTheirCommands() throws IOException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();

    new ScreenOutput(screen).write("茶\t$1\033[2J\r\u009b\n".getBytes(UTF_8));

    assertThat(screen.toString(UTF_8)).isEqualTo("茶\t$1\\x1b[2J\\r\\x9b\n");
  }

  @Test
  void aWideTableGoesOnBelow() {
    String cell = "x".repeat(50);

    assertThat(TextTable.of(List.of("a", "b", "c"), List.of(List.of(cell, cell, "y".repeat(99)))))
        .isEqualTo(
            String.join(
                "\n",
                "a" + " ".repeat(51) + "b",
                "-".repeat(50) + "  " + "-".repeat(50),
                cell + "  " + cell,
                "",
                "c",
                "-".repeat(60),
                "y".repeat(57) + "...\n"));
  }
}
