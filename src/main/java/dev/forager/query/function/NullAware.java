package dev.forager.query.function;

import dev.forager.query.kernel.RowFunction;

/** A function that gives NULL arguments a meaning of its own. */
@FunctionalInterface
interface NullAware extends RowFunction {
  @Override
  default boolean takesNulls() {
    return true;
  }
}
