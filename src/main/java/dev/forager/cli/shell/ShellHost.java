package dev.forager.cli.shell;

import dev.forager.session.Session;
import java.io.OutputStream;

/** What the shell needs of the command line that starts it. */
public interface ShellHost {
  /** Opens the session, with the options of the call. */
  Session open(OutputStream out);

  /** Standard output. */
  OutputStream out();

  /** Whether standard output is a terminal. */
  boolean isScreen();

  /** Shows a message on standard error. */
  void note(String text);

  /** Shows a failure as a script's is shown. */
  void report(Throwable failure);

  /** Has this run, on another thread, when the process is told to end. */
  void onSignal(Runnable askToStop);
}
