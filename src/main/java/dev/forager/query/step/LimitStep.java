package dev.forager.query.step;

import dev.forager.query.kernel.Rows;
import dev.forager.query.kernel.Scope;

/** Skips some rows, and passes on some of those that follow. */
final class LimitStep implements Step {
  private final Flow output;
  private final Rows kept = new Rows();
  private long toSkip;
  private long toPass;

  LimitStep(Scope scope, long offset, long rows) {
    output = new Flow(scope);
    toSkip = offset;
    toPass = rows;
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Rows rows) {
    int skipped = (int) Math.min(toSkip, rows.size());
    kept.set(rows.positions(), skipped, (int) Math.min(toPass, rows.size() - skipped));
    toSkip -= skipped;
    toPass -= kept.size();
    output.accept(kept);
  }

  @Override
  public boolean wantsRows() {
    return toPass > 0 && output.wantsRows();
  }
}
