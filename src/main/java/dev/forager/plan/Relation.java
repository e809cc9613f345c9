package dev.forager.plan;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A query as a tree of steps. A subtree that is one object in several places is computed once, so
 * whoever copies a tree must keep such objects one.
 */
public sealed interface Relation extends Serializable {
  List<Column> columns();

  List<Relation> inputs();

  /** The rows of the statement's source number {@code source}, as its scanned columns. */
  record Scan(int source, List<Column> columns) implements Relation {
    @Override
    public List<Relation> inputs() {
      return List.of();
    }
  }

  /** Rows given in the script. A {@code SELECT} without {@code FROM} has one, with no columns. */
  record Values(List<List<Expression>> rows, List<Column> columns) implements Relation {
    @Override
    public List<Relation> inputs() {
      return List.of();
    }
  }

  /** A step with one input, whose columns it keeps unless it says otherwise. */
  sealed interface Step extends Relation {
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

  /** The rows for which the condition is true. */
  record Filter(Relation input, Expression condition) implements Step {}

  /** One column for each expression. */
  record Project(Relation input, List<Expression> values, List<Column> columns) implements Step {}

  /** The first rows. It needs the whole input in one task. */
  record Limit(Relation input, long offset, long rows) implements Step {}

  /** One row that holds the number of input rows. It needs the whole input in one task. */
  record Count(Relation input) implements Step {
    @Override
    public List<Column> columns() {
      return List.of(new Column("_c0", "bigint"));
    }
  }

  /** {@code LATERAL VIEW}: each input row beside each row that a table function makes of it. */
  record Generate(
      Relation input,
      String function,
      List<Expression> arguments,
      boolean outer,
      List<Column> generated)
      implements Step {
    @Override
    public List<Column> columns() {
      return concat(input.columns(), generated);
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
      implements Step {}

  /** {@code UNION ALL} of inputs that have the same column types. */
  record Union(List<Relation> inputs) implements Relation {
    @Override
    public List<Column> columns() {
      return inputs.get(0).columns();
    }
  }

  /**
   * A join to a table that fits in memory. The condition sees the left columns and then the
   * lookup's. The lookup's sources are not used anywhere outside it.
   */
  record Join(Relation left, Relation lookup, Expression condition, boolean outer)
      implements Relation {
    @Override
    public List<Column> columns() {
      return concat(left.columns(), lookup.columns());
    }

    @Override
    public List<Relation> inputs() {
      return List.of(left, lookup);
    }
  }

  private static List<Column> concat(List<Column> first, List<Column> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
