package dev.forager.cli.shell;

import com.google.common.base.Stopwatch;
import dev.forager.error.ForagerException;
import dev.forager.session.Session;
import java.time.Duration;

/** What Ctrl-C does while a statement runs. Any thread may call it. */
final class Interrupts {
  /** Keys pressed in quick succession must not cost the session. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final int INTERRUPTED = 130;

  private final Session session;
  private final ShellHost host;
  private final Stopwatch sinceRequest = Stopwatch.createUnstarted();
  private boolean warned;
  private volatile boolean requested;

  Interrupts(Session session, ShellHost host) {
    this.session = session;
    this.host = host;
  }

  /** Asks the statement to stop. One that is stuck, as in a user's function, ends with the JVM. */
  synchronized void press() {
    // The terminal has echoed ^C.
    host.note("\n");
    if (!requested) {
      request();
    } else if (warned) {
      Runtime.getRuntime().halt(INTERRUPTED);
    } else if (sinceRequest.elapsed().compareTo(PATIENCE) > 0) {
      host.note("The statement has not stopped yet. Ctrl-C once more ends the shell.");
      warned = true;
    }
  }

  synchronized void request() {
    requested = true;
    sinceRequest.reset().start();
    session.askToStop();
  }

  synchronized void withdraw() {
    requested = false;
    warned = false;
    session.resume();
  }

  boolean isRequested() {
    return requested;
  }

  void stopIfRequested() {
    if (requested) {
      throw new ForagerException("Stopped, as asked.");
    }
  }
}
