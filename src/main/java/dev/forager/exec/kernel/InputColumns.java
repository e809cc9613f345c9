package dev.forager.exec.kernel;

import dev.forager.plan.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns that an expression sees. A column's kernel is made when it is first asked for, so
 * what nobody asks for is neither computed nor read.
 */
public final class InputColumns {
  private final Frame frame;
  private final List<Column> columns;
  private final IntFunction<Kernel> maker;
  private final Map<Integer, Kernel> made = new HashMap<>();

  public InputColumns(Frame frame, List<Column> columns, IntFunction<Kernel> maker) {
    this.frame = frame;
    this.columns = columns;
    this.maker = maker;
  }

  /** Columns of which only the types are known. */
  public static InputColumns unknown(Frame frame, List<Column> columns) {
    return new InputColumns(frame, columns, index -> new Slot(columns.get(index).typeInfo()));
  }

  public Frame frame() {
    return frame;
  }

  public List<Column> columns() {
    return columns;
  }

  public Kernel kernel(int index) {
    return made.computeIfAbsent(index, maker::apply);
  }

  public List<Kernel> kernels() {
    return IntStream.range(0, columns.size()).mapToObj(this::kernel).toList();
  }

  /** These columns, then those of another scope of the same frame. */
  public InputColumns followedBy(InputColumns other) {
    int count = columns.size();
    return new InputColumns(
        frame,
        Stream.concat(columns.stream(), other.columns.stream()).toList(),
        index -> index < count ? kernel(index) : other.kernel(index - count));
  }

  /** These columns in another frame, whose rows come from the rows {@code origins} of this one. */
  public InputColumns gathered(Frame target, Positions origins) {
    return new InputColumns(target, columns, index -> new Gather(target, kernel(index), origins));
  }
}
