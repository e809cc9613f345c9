package dev.forager.exec.script;

import static java.util.Objects.requireNonNull;

import dev.forager.bytes.Buffer;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.kernel.Positions;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.source.lines.LineReader;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.ScriptOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows through a command. One thread writes to the command and one reads from it. Both
 * report to the task's thread, which alone waits, keeps the time, and passes rows on.
 */
public final class TransformScript implements AutoCloseable {

  private static final String PARTIAL = "hive.exec.script.allow.partial.consumption";

  /** Small enough that a slow script is seen to make progress. */
  private static final int CHUNK_BYTES = 32 * 1024;

  private static final int CHUNKS_IN_FLIGHT = 8;

  /** Takes the first rows of the output vectors. */
  @FunctionalInterface
  public interface RowTaker {
    /** Returns whether it wants more. */
    boolean take(int rows);
  }

  private sealed interface Event {}

  private enum Milestone implements Event {
    WROTE,
    WRITE_REFUSED,
    OUTPUT_ENDED,
    EXITED
  }

  private record Parsed(int rows) implements Event {}

  private record Failed(Throwable cause) implements Event {}

  private final String command;
  private final List<String> words;
  private final List<String> files;
  private final long timeoutSeconds;
  private final boolean mayStopReading;
  private final ScriptInput input;
  private final ScriptOutput output;
  private final RowTaker receiver;
  private final ChildProcess child = new ChildProcess();
  private final List<Thread> threads = new ArrayList<>();

  /** Bounded in effect: the reader waits for each batch, and the task for the chunks. */
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

  /** An empty chunk ends the input. */
  private final BlockingQueue<byte[]> chunks = new LinkedBlockingQueue<>();

  private final Semaphore batchTaken = new Semaphore(0);
  private final Buffer chunk = new Buffer();
  private final Set<Milestone> seen = EnumSet.noneOf(Milestone.class);
  private @Nullable Process process;
  private int chunksInFlight;
  private long bytesSent;
  private boolean wanted = true;

  /** Checks the clause. The command starts with the first row, as in Hive. */
  public TransformScript(
      Relation.Transform transform,
      Environment environment,
      List<ColumnVector> vectors,
      RowTaker receiver) {
    Settings settings = environment.settings();
    this.command = transform.command();
    this.words = split(command);
    this.files = environment.files();
    this.timeoutSeconds = settings.number(Setting.TRANSFORM_TIMEOUT);
    if (timeoutSeconds < 1) {
      throw settings.invalid(Setting.TRANSFORM_TIMEOUT, "a number of seconds, at least 1");
    }
    this.mayStopReading = settings.flag(PARTIAL, false);
    this.input = new ScriptInput(transform, settings);
    this.output = new ScriptOutput(transform, settings, input.substitutions(), vectors);
    this.receiver = receiver;
  }

  /** Sends rows to the command, and meanwhile passes on what it has written. */
  public void send(ColumnVector[] columns, Positions rows) {
    if (process == null) {
      start();
    }
    for (int i = 0; i < rows.size() && wanted; i++) {
      input.appendLine(columns, rows.get(i), chunk);
      if (chunk.length() >= CHUNK_BYTES) {
        sendChunk();
        handleUntil(() -> chunksInFlight < CHUNKS_IN_FLIGHT && events.isEmpty());
      }
    }
  }

  /** Ends the command's input, passes on the rest of its output, and checks how it ended. */
  public void finish() {
    if (process == null) {
      return;
    }
    if (chunk.length() > 0) {
      sendChunk();
    }
    sendChunk();
    handleUntil(() ->
        chunksInFlight == 0
            && seen.containsAll(EnumSet.of(Milestone.OUTPUT_ENDED, Milestone.EXITED)));
    close();
  }

  @Override
  public void close() {
    child.close();
    threads.forEach(Thread::interrupt);
  }

  private static List<String> split(String command) {
    List<String> words = List.of(ScriptOperator.splitArgs(command));
    String unquoted = command.replaceAll("'[^']*'|\"[^\"]*\"", "_");
    if (words.isEmpty() || Pattern.compile(" (\\||&&|[<>]) ").matcher(unquoted).find()) {
      throw new UsageException(
          "Cannot run '"
              + Printable.of(command)
              + "': USING takes one program and its arguments. For a pipe, use sh -c \"...\".");
    }
    return words;
  }

  private void start() {
    try {
      Process started = child.start(words, files);
      process = started;
      threads.add(ChildProcess.daemon("input", () -> writeChunks(started.getOutputStream())));
      threads.add(ChildProcess.daemon("output", () -> readRows(started.getInputStream())));
      threads.add(ChildProcess.daemon("exit", () -> awaitExit(started)));
    } catch (IOException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw failure(
          "it did not start ("
              + FunctionFailure.reason(cause)
              + "). Install it, or name it in ADD FILE.",
          e);
    }
  }

  private void sendChunk() {
    chunks.add(Arrays.copyOf(chunk.array(), chunk.length()));
    bytesSent += chunk.length();
    chunk.clear();
    chunksInFlight++;
  }

  private void handleUntil(BooleanSupplier done) {
    try {
      while (wanted && !done.getAsBoolean()) {
        handle(events.poll(timeoutSeconds, TimeUnit.SECONDS));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("the load was interrupted.", e);
    }
  }

  private void handle(@Nullable Event event) {
    if (event instanceof Parsed parsed) {
      wanted = receiver.take(parsed.rows());
      batchTaken.release();
    } else if (event instanceof Milestone progress) {
      seen.add(progress);
      if (progress == Milestone.WROTE || progress == Milestone.WRITE_REFUSED) {
        chunksInFlight--;
      }
      checkEnding();
    } else if (event instanceof Failed failed) {
      throw failure(
          Objects.toString(failed.cause().getMessage(), failed.toString()), failed.cause());
    } else {
      throw failure(
          "it neither read nor wrote for "
              + timeoutSeconds
              + " s. If it needs longer, raise "
              + Setting.TRANSFORM_TIMEOUT
              + ".",
          null);
    }
  }

  /** The exit status says more than a broken pipe does, so that waits for it. */
  private void checkEnding() {
    if (!seen.contains(Milestone.EXITED)) {
      return;
    }
    int status = requireNonNull(process).exitValue();
    if (status != 0) {
      throw failure("it ended with status " + status + ".", null);
    }
    // A pipe takes a small input whether or not it is read, so a refusal of that is mere chance.
    if (seen.contains(Milestone.WRITE_REFUSED) && bytesSent >= CHUNK_BYTES && !mayStopReading) {
      throw failure(
          "it ended before reading all its rows. If it may, SET " + PARTIAL + "=true.", null);
    }
  }

  private ForagerException failure(String reason, @Nullable Throwable cause) {
    List<String> errors = child.stopAndReadErrors();
    String tail = errors.isEmpty() ? "" : "\nIts stderr:\n  " + String.join("\n  ", errors);
    return new ForagerException(
        "Cannot run '" + Printable.of(command) + "': " + reason + tail, cause);
  }

  private void awaitExit(Process started) {
    try {
      started.waitFor();
      events.add(Milestone.EXITED);
    } catch (InterruptedException closed) {
      // Nobody listens any more.
    }
  }

  private void writeChunks(OutputStream stream) {
    try {
      byte[] bytes;
      do {
        bytes = chunks.take();
        events.add(write(bytes, stream));
      } while (bytes.length > 0);
    } catch (InterruptedException closed) {
      write(new byte[0], stream);
    }
  }

  private static Milestone write(byte[] bytes, OutputStream stream) {
    try {
      if (bytes.length == 0) {
        stream.close();
      } else {
        stream.write(bytes);
        stream.flush();
      }
      return Milestone.WROTE;
    } catch (IOException brokenPipe) {
      return Milestone.WRITE_REFUSED;
    }
  }

  private void readRows(InputStream stream) {
    try (stream) {
      LineReader lines = LineReader.of(stream);
      while (lines.fill()) {
        int rows = 0;
        while (lines.next()) {
          if (output.parse(lines, rows) && ++rows == Vectors.BATCH_ROWS) {
            handOver(rows);
            rows = 0;
          }
        }
        handOver(rows);
      }
      events.add(Milestone.OUTPUT_ENDED);
    } catch (IOException | InterruptedException | RuntimeException | VirtualMachineError e) {
      events.add(new Failed(e));
    }
  }

  private void handOver(int rows) throws InterruptedException {
    events.add(new Parsed(rows));
    batchTaken.acquire();
    output.reset();
  }
}
