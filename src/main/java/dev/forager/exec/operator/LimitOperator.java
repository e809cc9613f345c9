package dev.forager.exec.operator;

import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;

/** Skips some rows, and passes on some of those that follow. */
public final class LimitOperator implements Operator {
  private final Flow output;
  private final Positions kept = new Positions();
  private long toSkip;
  private long toPass;

  public LimitOperator(InputColumns scope, long offset, long rows) {
    output = new Flow(scope);
    toSkip = offset;
    toPass = rows;
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Positions rows) {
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
