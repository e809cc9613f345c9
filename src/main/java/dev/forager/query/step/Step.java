package dev.forager.query.step;

/** A step with one input. Unless it says otherwise, it ends and wants rows as its output does. */
interface Step extends Listener {
  Flow output();

  @Override
  default void end() {
    output().end();
  }

  @Override
  default boolean wantsRows() {
    return output().wantsRows();
  }
}
