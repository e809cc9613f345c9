package dev.forager.session.state;

import dev.forager.error.ForagerException;

/** A request to stop, which any thread may make. */
public final class Cancellation {
  private volatile boolean requested;

  public void request() {
    requested = true;
  }

  public void withdraw() {
    requested = false;
  }

  /** Call it wherever stopping leaves every table whole. */
  public void stopIfRequested() {
    if (requested) {
      throw new ForagerException("Stopped, as asked. Each table has all of its load or none.");
    }
  }
}
