package dev.forager.cli.shell;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOError;
import java.nio.file.Path;
import java.util.Optional;
import org.jline.reader.Completer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReader.Option;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.Terminal.Signal;
import org.jspecify.annotations.Nullable;

/** Reads whole statements from a terminal. */
final class Keyboard {
  private static final int REMEMBERED = 5000;
  private static final int USUAL_WIDTH = 80;

  private final Terminal terminal;
  private final LineReader reader;

  @GuardedBy("this")
  private @Nullable Thread reading;

  @GuardedBy("this")
  private boolean ended;

  Keyboard(Terminal terminal, Completer completer, Optional<Path> history) {
    this.terminal = terminal;
    LineReaderBuilder builder =
        LineReaderBuilder.builder()
            .appName("forager")
            .terminal(terminal)
            .parser(new StatementLines())
            .completer(completer)
            .history(new PrivateHistory())
            .variable(LineReader.HISTORY_SIZE, REMEMBERED)
            .variable(LineReader.HISTORY_FILE_SIZE, REMEMBERED)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            // Or != would recall a line, and backslashes would vanish.
            .option(Option.DISABLE_EVENT_EXPANSION, true)
            .option(Option.INSERT_TAB, true)
            .option(Option.CASE_INSENSITIVE, true);
    history.ifPresent(file -> builder.variable(LineReader.HISTORY_FILE, file));
    reader = builder.build();
  }

  int width() {
    return terminal.getColumns() > 0 ? terminal.getColumns() : USUAL_WIDTH;
  }

  /** Has Ctrl-C do this, except at the prompt, where it clears the line. */
  void onInterrupt(Runnable action) {
    terminal.handle(Signal.INT, signal -> action.run());
  }

  /** Empty after Ctrl-D or {@link #end}, or if the terminal is gone. */
  Optional<String> read(String prompt) {
    try {
      return beginReading() ? Optional.of(reader.readLine(prompt)) : Optional.empty();
    } catch (UserInterruptException e) {
      return Optional.of("");
    } catch (EndOfFileException | IOError e) {
      return Optional.empty();
    } finally {
      endReading();
    }
  }

  private synchronized boolean beginReading() {
    reading = Thread.currentThread();
    return !ended;
  }

  /** JLine is stopped by an interrupt, which must not reach a statement's files. */
  private synchronized void endReading() {
    reading = null;
    boolean unused = Thread.interrupted();
  }

  /** Ends the input. Any thread may call it. */
  synchronized void end() {
    ended = true;
    if (reading != null) {
      reading.interrupt();
    }
  }
}
