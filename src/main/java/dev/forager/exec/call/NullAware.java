package dev.forager.exec.call;

import dev.forager.exec.kernel.RowFunction;

/** A function that gives NULL arguments a meaning of its own. */
@FunctionalInterface
public interface NullAware extends RowFunction {
  @Override
  default boolean takesNulls() {
    return true;
  }
}
