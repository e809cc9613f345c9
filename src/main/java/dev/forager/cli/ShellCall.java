package dev.forager.cli;

import dev.forager.cli.shell.ShellHost;
import dev.forager.session.Session;
import java.io.OutputStream;
import java.util.function.Function;

/** A call of {@code forager} that names no script, as the shell sees it. */
record ShellCall(
    Streams streams,
    StopSignal signal,
    Terminal terminal,
    Function<OutputStream, Session> sessions,
    boolean verbose)
    implements ShellHost {
  @Override
  public Session open(OutputStream out) {
    return sessions.apply(out);
  }

  @Override
  public OutputStream out() {
    return streams.out();
  }

  @Override
  public boolean isScreen() {
    return ScreenOutput.isNeeded();
  }

  @Override
  public void note(String text) {
    terminal.endProgress();
    terminal.note(text);
  }

  @Override
  public void report(Throwable failure) {
    terminal.endProgress();
    Forager.report(failure, streams, verbose);
  }

  @Override
  public void onSignal(Runnable askToStop) {
    signal.onSignal(askToStop);
  }
}
