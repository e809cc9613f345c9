package dev.forager.scan;

import java.io.Serializable;
import java.util.List;

/** The ranges that one task reads, in order. */
public record ScanTask(int index, List<Range> ranges) implements Serializable {
  public ScanTask {
    ranges = List.copyOf(ranges);
  }
}
