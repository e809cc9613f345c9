package dev.forager.exec.kernel;

import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A column of another frame, rearranged: how a join or a lateral view carries its input along. */
public final class Gather extends Computed {
  /** The origin of a row that has none, and so is NULL. */
  public static final int NOWHERE = -1;

  private final Kernel source;
  private final Positions origins;
  private final Positions from = new Positions();
  private final Positions to = new Positions();

  /**
   * A column whose row {@code i} is the source's row {@code origins.get(i)}. The frame's producer
   * refills {@code origins} for each batch.
   */
  public Gather(Frame frame, Kernel source, Positions origins) {
    super(frame, source.type());
    this.source = source;
    this.origins = origins;
  }

  @Override
  boolean inputsRepeat() {
    return source.repeats()
        && Arrays.stream(origins.positions(), 0, origins.size()).allMatch(row -> row != NOWHERE);
  }

  @Override
  void compute(Positions rows, ColumnVector out) {
    from.clear();
    to.clear();
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      if (origins.get(row) == NOWHERE) {
        Vectors.setNull(out, row);
      } else {
        from.add(origins.get(row));
        to.add(row);
      }
    }
    if (!from.isEmpty()) {
      VectorCopy.share(source.evaluate(from), from.positions(), out, to.positions(), to.size());
    }
  }
}
