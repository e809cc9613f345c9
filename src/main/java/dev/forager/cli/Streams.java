package dev.forager.cli;

import dev.forager.error.ForagerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * A process's standard streams.
 *
 * @param isTerminal whether {@code err} is one, so that a line can be redrawn
 */
public record Streams(InputStream in, OutputStream out, PrintStream err, boolean isTerminal) {
  void print(String text) {
    try {
      out.write(text.getBytes(StandardCharsets.UTF_8));
      out.flush();
    } catch (IOException e) {
      throw new ForagerException("Cannot write to standard output: " + e.getMessage(), e);
    }
  }
}
