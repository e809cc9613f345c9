package dev.forager.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A session's output, from which the shell can take the answers to its own questions. */
final class ShellOutput extends OutputStream {
  private final OutputStream screen;
  private OutputStream target;

  ShellOutput(OutputStream screen) {
    this.screen = screen;
    target = screen;
  }

  /** What the work prints, which the user does not see. */
  String capture(Runnable work) {
    ByteArrayOutputStream captured = new ByteArrayOutputStream();
    target = captured;
    try {
      work.run();
    } finally {
      target = screen;
    }
    return captured.toString(UTF_8);
  }

  @Override
  public void write(int value) throws IOException {
    target.write(value);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    target.write(bytes, start, length);
  }

  @Override
  public void flush() throws IOException {
    target.flush();
  }
}
