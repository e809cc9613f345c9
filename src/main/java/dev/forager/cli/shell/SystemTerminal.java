package dev.forager.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.catalog.embedded.EmbeddedMetastore;
import java.io.IOException;
import org.jline.terminal.Terminal;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.Terminal.SignalHandler;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.Signals;

/** The process's own terminal, and the signals that its keys send. */
final class SystemTerminal {
  private SystemTerminal() {}

  static Terminal open() throws IOException {
    Terminal terminal =
        TerminalBuilder.builder()
            .system(true)
            .dumb(true)
            .encoding(UTF_8)
            // Asking the terminal about this would swallow what was typed ahead.
            .graphemeCluster(false)
            .build();
    if (isDumb(terminal)) {
      handle(terminal, Signal.INT, terminal::raise);
    }
    handle(terminal, Signal.TSTP, signal -> suspend(terminal));
    return terminal;
  }

  private static boolean isDumb(Terminal terminal) {
    return terminal.getType().startsWith(Terminal.TYPE_DUMB);
  }

  /** On a dumb terminal, as in Emacs, JLine itself hears no signals. */
  private static void handle(Terminal terminal, Signal signal, SignalHandler handler) {
    if (!isDumb(terminal)) {
      terminal.handle(signal, handler);
    } else if (handler.equals(SignalHandler.SIG_DFL)) {
      Signals.registerDefault(signal.name());
    } else {
      Signals.register(signal.name(), () -> handler.handle(signal));
    }
  }

  /** Ctrl-Z. A stopped process could not hand over its warehouse, so it does that first. */
  private static void suspend(Terminal terminal) {
    EmbeddedMetastore.handOverDuring(() -> {
      handle(terminal, Signal.TSTP, SignalHandler.SIG_DFL);
      raiseStop();
      handle(terminal, Signal.TSTP, signal -> suspend(terminal));
    });
  }

  /** Java itself sends only TERM and KILL. */
  private static void raiseStop() {
    try {
      new ProcessBuilder("sh", "-c", "kill -TSTP " + ProcessHandle.current().pid())
          .start()
          .onExit()
          .join();
    } catch (IOException e) {
      // Then the shell just goes on.
    }
  }
}
