package dev.forager.plan;

import java.io.Serializable;
import java.util.List;

/**
 * A scalar expression whose column names are resolved. It stays in the shape of Hive's syntax tree,
 * because Hive's compiled form cannot be serialized; each worker compiles it again.
 */
public sealed interface Expression extends Serializable {
  /** The input's column at this position. */
  record Input(int index) implements Expression {}

  /** A node of Hive's syntax tree: {@code token} is one of {@code HiveParser}'s constants. */
  record Syntax(int token, String text, List<Expression> children) implements Expression {
    public Syntax {
      children = List.copyOf(children);
    }
  }

  /** The conversion that Hive applies when a value goes into a column of another type. */
  record Convert(Expression value, String type) implements Expression {}
}
