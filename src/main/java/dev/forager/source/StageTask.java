package dev.forager.source;

import dev.forager.plan.Split;
import java.io.Serializable;
import java.util.List;

/**
 * One task of a stage, with the splits that it reads in order. A stage after a shuffle has none.
 */
public record StageTask(int stage, int index, List<Split> splits) implements Serializable {
  public StageTask {
    splits = List.copyOf(splits);
  }
}
