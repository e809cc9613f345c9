package dev.forager.plan;

import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Expression.Call;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * A join. The condition sees the left columns and then the right ones. A {@code RIGHT JOIN} is a
 * left one with its sides swapped.
 *
 * @param keys the conjuncts of the condition by which rows are found; empty until the optimizer has
 *     chosen them
 */
public record Join(Relation left, Relation right, Expression condition, Kind kind, List<Key> keys)
    implements Relation {
  public enum Kind {
    INNER,
    LEFT,
    FULL,
    /** A left join that fails at a second match, as a scalar subquery does. */
    SINGLE,
    /** Each left row once, with a column that tells whether it has a match. */
    MARK
  }

  /**
   * An equality between a value of each side.
   *
   * @param left on the left columns, and of the type in which the two are compared
   * @param right the same on the right columns alone
   */
  public record Key(Call equality, Expression left, Expression right) implements Serializable {
    public boolean matchesNull() {
      return equality.kind() == Call.Kind.NULL_SAFE_EQUAL;
    }
  }

  public Join(Relation left, Relation right, Expression condition, Kind kind) {
    this(left, right, condition, kind, List.of());
  }

  public Join withKeys(List<Key> chosen) {
    return new Join(left, right, condition, kind, chosen);
  }

  /**
   * A join of the other kind with the sides swapped, whose columns are put back in this one's
   * order.
   *
   * @param then what becomes of the swapped join before that
   */
  public Relation swapped(Kind other, UnaryOperator<Relation> then) {
    int leftWidth = left.columns().size();
    int rightWidth = right.columns().size();
    IntUnaryOperator moved = index -> index < leftWidth ? index + rightWidth : index - leftWidth;
    List<Key> turned =
        keys.stream()
            .map(key -> new Key((Call) key.equality.withInputsAt(moved), key.right, key.left))
            .toList();
    Relation join = then.apply(new Join(right, left, condition.withInputsAt(moved), other, turned));
    return new Project(
        join, columnValues().stream().map(value -> value.withInputsAt(moved)).toList(), columns());
  }

  /** The conjuncts that are no keys, and so are checked for each pair that the keys find. */
  public List<Expression> residuals() {
    return condition.conjuncts().stream()
        .filter(part -> !part.equals(Expression.Literal.TRUE))
        .filter(part -> keys.stream().noneMatch(key -> key.equality.equals(part)))
        .toList();
  }

  /** The columns that the condition sees. */
  public List<Column> pairColumns() {
    return Column.concat(left.columns(), right.columns());
  }

  @Override
  public List<Column> columns() {
    return kind == Kind.MARK
        ? Column.concat(left.columns(), List.of(new Column("_matched", "boolean")))
        : pairColumns();
  }

  @Override
  public List<Relation> inputs() {
    return List.of(left, right);
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new Join(inputs.get(0), inputs.get(1), condition, kind, keys);
  }

  @Override
  public List<Expression> expressions() {
    return List.of(condition);
  }
}
