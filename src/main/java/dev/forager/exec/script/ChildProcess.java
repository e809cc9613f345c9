package dev.forager.exec.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.forager.error.Printable;
import dev.forager.storage.TemporaryFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A command that runs in a scratch folder of its own, and does not outlive the JVM's shutdown. */
final class ChildProcess implements AutoCloseable {
  private static final int ERROR_TAIL_BYTES = 4096;
  private static final int ERROR_TAIL_LINES = 20;
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Thread shutdownHook = new Thread(this::destroy, "forager-script-stop");
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private @Nullable TemporaryFolder folder;
  private @Nullable Process process;
  private @Nullable Thread errorReader;
  private Set<ProcessHandle> earlier = Set.of();
  private boolean destroyed;

  /** Runs the words as they are, with no shell. A copy of an added file goes before the PATH. */
  synchronized Process start(List<String> words, List<String> files) throws IOException {
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    if (destroyed) {
      throw new InterruptedIOException("Forager is shutting down");
    }
    folder = TemporaryFolder.create();
    Path scratch = folder.path();
    earlier = ProcessHandle.allProcesses().collect(Collectors.toSet());
    Process started;
    // A fork on one thread inherits the files that another is writing, which then cannot be run.
    synchronized (ChildProcess.class) {
      for (String file : files) {
        place(Path.of(file), scratch);
      }
      List<String> command = new ArrayList<>(words);
      Path added = scratch.resolve(words.get(0));
      if (Files.isRegularFile(added)) {
        command.set(0, added.toString());
      }
      started = new ProcessBuilder(command).directory(scratch.toFile()).start();
    }
    process = started;
    errorReader = daemon("errors", () -> keepTail(started.getErrorStream()));
    return started;
  }

  static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, "forager-script-" + name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Stops the command, and gives the last lines that it wrote to stderr, safe to print. */
  List<String> stopAndReadErrors() {
    destroy();
    if (errorReader != null) {
      Uninterruptibles.joinUninterruptibly(errorReader, GRACE.toSeconds(), TimeUnit.SECONDS);
    }
    List<String> lines = errors.toString(UTF_8).lines().filter(line -> !line.isBlank()).toList();
    return lines.stream()
        .skip(Math.max(0, lines.size() - ERROR_TAIL_LINES))
        .map(Printable::of)
        .toList();
  }

  @Override
  public void close() {
    destroy();
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException shuttingDown) {
      // The hook finds its work done.
    }
  }

  /** Copies, because Python looks for a script's modules beside the target of a link. */
  private static void place(Path file, Path scratch) throws IOException {
    Path copy = scratch.resolve(file.getFileName().toString());
    if (Files.isDirectory(file)) {
      FileUtils.copyDirectory(file.toFile(), copy.toFile());
    } else {
      Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
      copy.toFile().setExecutable(true);
    }
  }

  private void keepTail(InputStream stream) {
    byte[] buffer = new byte[ERROR_TAIL_BYTES];
    try (stream) {
      for (int count; (count = stream.read(buffer)) >= 0; ) {
        errors.write(buffer, 0, count);
        if (errors.size() > 2 * ERROR_TAIL_BYTES) {
          byte[] all = errors.toByteArray();
          errors.reset();
          errors.write(all, all.length - ERROR_TAIL_BYTES, ERROR_TAIL_BYTES);
        }
      }
    } catch (IOException closed) {
      // What was read so far is all that there is to show.
    }
  }

  /** What the command left in the background. Only Linux tells, by their working folder. */
  private Stream<ProcessHandle> orphans() {
    return ProcessHandle.allProcesses()
        .filter(other -> !earlier.contains(other) && worksInFolder(other));
  }

  private boolean worksInFolder(ProcessHandle other) {
    try {
      return folder != null
          && Files.readSymbolicLink(Path.of("/proc/" + other.pid() + "/cwd")).equals(folder.path());
    } catch (IOException unknown) {
      return false;
    }
  }

  /** The descendants are listed first, because they stop being that when their parent dies. */
  private synchronized void destroy() {
    if (destroyed) {
      return;
    }
    destroyed = true;
    if (process != null) {
      List<ProcessHandle> descendants = Stream.concat(process.descendants(), orphans()).toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      process.onExit().completeOnTimeout(process, GRACE.toSeconds(), TimeUnit.SECONDS).join();
    }
    if (folder != null) {
      folder.close();
    }
  }
}
