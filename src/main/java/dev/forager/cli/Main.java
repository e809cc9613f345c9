package dev.forager.cli;

import dev.forager.error.ForagerException;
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
  /** Whose JVM this is. */
  private enum Starter {
    /** Forager's own. */
    NONE,
    /** That of {@code flink run} or {@code spark-submit}, which ends with the job. */
    CLIENT,
    /** That of a cluster's server, which Forager must not end. */
    SERVER;

    static Starter find() {
      List<String> callers =
          StackWalker.getInstance()
              .walk(frames -> frames.map(StackWalker.StackFrame::getClassName).toList());
      if (callers.contains("org.apache.flink.client.cli.CliFrontend")
          || callers.contains("org.apache.spark.deploy.SparkSubmit")) {
        return CLIENT;
      }
      return callers.stream()
              .anyMatch(name ->
                  name.startsWith("org.apache.flink.") || name.startsWith("org.apache.spark."))
          ? SERVER
          : NONE;
    }
  }

  private Main() {}

  public static void main(String[] arguments) {
    Starter starter = Starter.find();
    if (starter == Starter.NONE && !List.of(arguments).contains("--verbose")) {
      LogManager.getLogManager().reset();
      Logger.getLogger("").setLevel(Level.OFF);
    }
    if (starter == Starter.NONE) {
      JdkSettings.apply();
    }
    PrintStream err =
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    if (starter != Starter.SERVER) {
      // What a library or a user's function prints must not end up among the rows.
      System.setOut(err);
    }
    Streams streams =
        new Streams(
            System.in,
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)),
            err,
            Boolean.getBoolean("forager.terminal"));
    int status = Forager.run(streams, arguments);
    // Hive and the runners leave threads behind that would keep the JVM alive. And a client would
    // close our class loader before Hadoop's shutdown hooks run.
    if (starter != Starter.SERVER) {
      System.exit(status);
    }
    if (status != 0) {
      throw new ForagerException("Forager ended with status " + status + ". See standard error.");
    }
  }
}
