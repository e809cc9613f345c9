package dev.forager.source;

import dev.forager.source.TaskPacker.Work;
import java.util.List;

/** One source's input as it was listed, once for a statement, and the ways to cut it up. */
public interface SplitSource {
  /** The splits for tasks to share, in order, each with the work of reading it. */
  List<Work> works();

  /** The names of inputs that are left for a later load. */
  List<String> unfinished();
}
