package dev.forager.cli;

import dev.forager.catalog.embedded.WaitListener;
import dev.forager.error.Printable;

/** Tells the user what holds a warehouse up, and lets a signal end the wait. */
record WaitNotes(Streams streams, StopSignal signal) implements WaitListener {
  @Override
  public void note(String text) {
    // A load's progress bar may stand on the line.
    streams.err().println((streams.isTerminal() ? ProgressLine.ERASE : "") + Printable.of(text));
  }

  @Override
  public boolean givesUp() {
    return signal.isRaised();
  }
}
