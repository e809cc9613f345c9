package dev.forager.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;

/** The process: its streams, its logging and its exit status. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    if (!List.of(arguments).contains("--verbose")) {
      LogManager.getLogManager().reset();
      Logger.getLogger("").setLevel(Level.OFF);
    }
    PrintStream err =
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    // What a library or a user's function prints must not end up among the rows.
    System.setOut(err);
    Streams streams =
        new Streams(
            System.in,
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)),
            err,
            Boolean.getBoolean("forager.terminal"));
    // Hive and the runners leave threads behind that would keep the JVM alive.
    System.exit(Forager.run(streams, arguments));
  }
}
