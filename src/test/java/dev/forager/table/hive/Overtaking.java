package dev.forager.table.hive;

import dev.forager.table.hive.DiskCalls.Call;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Stalls a process before one of its calls, for as long as a rival needs for all its work. */
public final class Overtaking implements DiskCalls {
  private final Predicate<Call> counts;
  private int remaining;
  private Runnable rival = () -> {};
  private Call stalled;

  private Overtaking(Predicate<Call> counts, int skipped) {
    this.counts = counts;
    remaining = skipped;
  }

  /** Runs the test once for each call that counts, and once with no stall. */
  public static void atEachCall(Predicate<Call> counts, Consumer<Overtaking> test) {
    for (int skipped = 0; ; skipped++) {
      Overtaking run = new Overtaking(counts, skipped);
      test.accept(run);
      if (!run.happened()) {
        if (skipped == 0) {
          throw new AssertionError("no call was stalled");
        }
        return;
      }
    }
  }

  public Overtaking by(Runnable work) {
    rival = work;
    return this;
  }

  public boolean happened() {
    return stalled != null;
  }

  @Override
  public Object around(Call call) throws Throwable {
    if (stalled == null && counts.test(call) && remaining-- == 0) {
      stalled = call;
      rival.run();
    }
    return call.real().run();
  }

  @Override
  public String toString() {
    return "stalled before " + stalled;
  }
}
