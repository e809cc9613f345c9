package dev.forager.source;

import dev.forager.plan.Split;
import java.io.Serializable;
import java.util.List;

/** The splits that one task reads, in order. */
public record ScanTask(int index, List<Split> splits) implements Serializable {
  public ScanTask {
    splits = List.copyOf(splits);
  }
}
