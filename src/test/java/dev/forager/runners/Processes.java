package dev.forager.runners;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** Starts programs with their output in a folder, and ends them and their children on close. */
final class Processes implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  /** Below the ports that the kernel hands out, so that none goes before its server is up. */
  private static final AtomicInteger NEXT_PORT = new AtomicInteger(21_000);

  record Started(Process process, Path outFile, Path errFile) {
    Started expect(int status) throws IOException {
      await("the end of the process that writes " + errFile, () -> !process.isAlive());
      assertThat(process.exitValue()).as(out() + err()).isEqualTo(status);
      return this;
    }

    String out() throws IOException {
      return Files.readString(outFile);
    }

    String err() throws IOException {
      return Files.readString(errFile);
    }

    /** For a server, so it fails if the process has ended. */
    boolean hasLogged(String text) throws IOException {
      boolean logged = (out() + err()).contains(text);
      assertThat(process.isAlive()).as("the process that writes %s runs", errFile).isTrue();
      return logged;
    }

    void awaitLog(String text) {
      await(text + " in " + errFile, () -> hasLogged(text));
    }
  }

  private final Path logs;
  private final List<Process> all = new ArrayList<>();
  private boolean closed;

  Processes(Path logs) throws IOException {
    this.logs = Files.createDirectories(logs);
  }

  synchronized Started start(Map<String, String> environment, List<String> command)
      throws IOException {
    assertThat(closed).as("closed").isFalse();
    String name = all.size() + "-" + Path.of(command.get(0)).getFileName();
    Path out = logs.resolve(name + ".out");
    Path err = logs.resolve(name + ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    // These JVMs are short-lived, and share few cores.
    builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    builder.environment().putAll(environment);
    Process process = builder.start();
    all.add(process);
    process.getOutputStream().close();
    return new Started(process, out, err);
  }

  /** Other processes give no signal to wait on, so this polls. */
  static void await(String what, Callable<Boolean> condition) {
    Instant end = Instant.now().plus(PATIENCE);
    try {
      while (!condition.call()) {
        assertThat(Instant.now()).as("waiting for " + what).isBefore(end);
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
      }
    } catch (Exception e) {
      throw new AssertionError("Failed while waiting for " + what, e);
    }
  }

  static int freePort() throws IOException {
    while (true) {
      try (ServerSocket socket =
          new ServerSocket(NEXT_PORT.getAndIncrement(), 0, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (BindException taken) {
        // Another program listens there.
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (Process process : all) {
      List<ProcessHandle> children = process.descendants().toList();
      process.toHandle().destroyForcibly();
      process.toHandle().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
