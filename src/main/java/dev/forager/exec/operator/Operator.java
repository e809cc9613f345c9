package dev.forager.exec.operator;

/**
 * An operator with one input. Unless it says otherwise, it ends and wants rows as its output does.
 */
public interface Operator extends Downstream {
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
