package dev.forager.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.Printable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Escapes the control characters in rows that go to a terminal. Each write holds whole rows. */
final class ScreenOutput extends FilterOutputStream {
  private static final Pattern CELL = Pattern.compile("[^\t\n]+");

  ScreenOutput(OutputStream screen) {
    super(screen);
  }

  /** The launcher knows whether standard output is a terminal; Java does not. */
  static boolean isNeeded() {
    return Boolean.getBoolean("forager.screen");
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    out.write(
        CELL.matcher(new String(bytes, start, length, UTF_8))
            .replaceAll(cell -> Matcher.quoteReplacement(Printable.of(cell.group())))
            .getBytes(UTF_8));
  }
}
