package dev.forager.source;

import dev.forager.source.file.FileRange;
import java.io.Serializable;
import java.util.List;

/** The ranges that one task reads, in order. */
public record ScanTask(int index, List<FileRange> ranges) implements Serializable {
  public ScanTask {
    ranges = List.copyOf(ranges);
  }
}
