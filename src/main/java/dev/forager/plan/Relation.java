package dev.forager.plan;

import dev.forager.plan.expression.Determinism;
import dev.forager.plan.expression.Expression;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A query as a tree of relational operations. A subtree that is one object in several places is
 * computed once, so whoever copies a tree must keep such objects one.
 */
public sealed interface Relation extends Serializable {
  List<Column> columns();

  List<Relation> inputs();

  /** The same operation on other inputs, which have the columns of the present ones. */
  Relation withInputs(List<Relation> inputs);

  /** The expressions of this operation, without those of its inputs. */
  default List<Expression> expressions() {
    return List.of();
  }

  /** Whether this operation makes the same rows whenever its inputs do. */
  default boolean isDeterministic() {
    return expressions().stream().allMatch(Expression::isDeterministic);
  }

  /** This and all below it. A shared subtree comes once for each way to it. */
  default Stream<Relation> tree() {
    return Stream.concat(Stream.of(this), inputs().stream().flatMap(Relation::tree));
  }

  /** An operation with no input. */
  sealed interface Leaf extends Relation {
    @Override
    default List<Relation> inputs() {
      return List.of();
    }

    @Override
    default Relation withInputs(List<Relation> inputs) {
      return this;
    }
  }

  /** An operation with one input, whose columns it keeps unless it says otherwise. */
  sealed interface Unary extends Relation {
    Relation input();

    @Override
    default List<Column> columns() {
      return input().columns();
    }

    @Override
    default List<Relation> inputs() {
      return List.of(input());
    }
  }

  /** The rows of the statement's source number {@code source}, as its scanned columns. */
  record Scan(int source, List<Column> columns) implements Leaf {}

  /** Rows given in the script. A {@code SELECT} without {@code FROM} has one, with no columns. */
  record Values(List<List<Expression>> rows, List<Column> columns) implements Leaf {
    @Override
    public List<Expression> expressions() {
      return rows.stream().flatMap(List::stream).toList();
    }
  }

  /** The rows for which the condition is true. */
  record Filter(Relation input, Expression condition) implements Unary {
    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Filter(inputs.get(0), condition);
    }

    @Override
    public List<Expression> expressions() {
      return List.of(condition);
    }
  }

  /** One column for each expression. */
  record Project(Relation input, List<Expression> values, List<Column> columns) implements Unary {
    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Project(inputs.get(0), values, columns);
    }

    @Override
    public List<Expression> expressions() {
      return values;
    }
  }

  /** The first rows. It needs the whole input in one task. */
  record Limit(Relation input, long offset, long rows) implements Unary {
    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Limit(inputs.get(0), offset, rows);
    }
  }

  /** One row that holds the number of input rows. It needs the whole input in one task. */
  record Count(Relation input) implements Unary {
    @Override
    public List<Column> columns() {
      return List.of(new Column("_c0", "bigint"));
    }

    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Count(inputs.get(0));
    }
  }

  /** {@code LATERAL VIEW}: each input row beside each row that a table function makes of it. */
  record Generate(Relation input, TableCall call, boolean outer) implements Unary {
    /** The call of a table function, and the columns that it makes. */
    public record TableCall(
        String function, Determinism ofFunction, List<Expression> arguments, List<Column> columns)
        implements Serializable {
      public TableCall withColumns(List<Column> renamed) {
        return new TableCall(function, ofFunction, arguments, renamed);
      }
    }

    public List<Column> generated() {
      return call.columns;
    }

    @Override
    public List<Column> columns() {
      return concat(input.columns(), generated());
    }

    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Generate(inputs.get(0), call, outer);
    }

    @Override
    public List<Expression> expressions() {
      return call.arguments;
    }

    @Override
    public boolean isDeterministic() {
      return call.ofFunction == Determinism.DETERMINISTIC && Unary.super.isDeterministic();
    }
  }

  /**
   * {@code TRANSFORM}: all input columns go to a command, and its output becomes the rows.
   *
   * @param toScript delimited-text SerDe properties of what the command reads; empty means tabs
   * @param fromScript the same for what it writes
   */
  record Transform(
      Relation input, String command, Settings toScript, Settings fromScript, List<Column> columns)
      implements Unary {
    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Transform(inputs.get(0), command, toScript, fromScript, columns);
    }

    @Override
    public boolean isDeterministic() {
      return false;
    }
  }

  /** {@code UNION ALL} of inputs that have the same column types. */
  record Union(List<Relation> inputs) implements Relation {
    @Override
    public List<Column> columns() {
      return inputs.get(0).columns();
    }

    @Override
    public Relation withInputs(List<Relation> others) {
      return new Union(others);
    }
  }

  /**
   * A join to a table that fits in memory. The condition sees the left columns and then the
   * lookup's. The lookup's sources are not used anywhere outside it.
   *
   * @param keys the conjuncts of the condition by which rows are found; empty until the optimizer
   *     has chosen them
   */
  record Join(Relation left, Relation lookup, Expression condition, boolean outer, List<Key> keys)
      implements Relation {
    /**
     * An equality whose operand {@code leftOperand} reads the left side, and the other the lookup.
     */
    public record Key(Expression.Call equality, int leftOperand) implements Serializable {
      public Expression left() {
        return equality.operands().get(leftOperand);
      }

      public Expression lookup() {
        return equality.operands().get(1 - leftOperand);
      }

      public boolean matchesNull() {
        return equality.kind() == Expression.Call.Kind.NULL_SAFE_EQUAL;
      }
    }

    public Join withKeys(List<Key> chosen) {
      return new Join(left, lookup, condition, outer, chosen);
    }

    /** The conjuncts that are no keys, and so are checked for each pair that the keys find. */
    public List<Expression> residuals() {
      return condition.conjuncts().stream()
          .filter(part -> keys.stream().noneMatch(key -> key.equality.equals(part)))
          .toList();
    }

    @Override
    public List<Column> columns() {
      return concat(left.columns(), lookup.columns());
    }

    @Override
    public List<Relation> inputs() {
      return List.of(left, lookup);
    }

    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Join(inputs.get(0), inputs.get(1), condition, outer, keys);
    }

    @Override
    public List<Expression> expressions() {
      return List.of(condition);
    }
  }

  private static List<Column> concat(List<Column> first, List<Column> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
