package dev.forager.plan;

import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Determinism;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.expression.WindowCall;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A query as a tree of relational operations. A subtree that is one object in several places is
 * computed once, so whoever copies a tree must keep such objects one.
 */
public sealed interface Relation extends Serializable
    permits Relation.Leaf, Relation.Unary, Relation.Union, Join {
  List<Column> columns();

  /** An expression for each of its columns. */
  default List<Expression> columnValues() {
    List<Expression> values = new ArrayList<>();
    columns().forEach(column -> values.add(new Expression.Input(values.size(), column.type())));
    return List.copyOf(values);
  }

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

  /** This and all below it, each object once. */
  default Stream<Relation> tree() {
    return tree(Relation::inputs);
  }

  /** The same, along only some inputs of each. */
  default Stream<Relation> tree(Function<Relation, List<Relation>> followed) {
    Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Relation> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      followed.apply(all.get(i)).stream().filter(seen::add).forEach(all::add);
    }
    return all.stream();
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
    public Project {
      values = List.copyOf(values);
      columns = List.copyOf(columns);
    }

    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Project(inputs.get(0), values, columns);
    }

    @Override
    public List<Expression> expressions() {
      return values;
    }
  }

  /** The first rows. */
  record Limit(Relation input, long offset, long rows) implements Unary {
    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Limit(inputs.get(0), offset, rows);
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
      return Column.concat(input.columns(), generated());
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

  /** One row for each distinct key, with the keys and then the calls. Without keys, just one. */
  record Aggregate(
      Relation input, List<Expression> keys, List<AggregateCall> calls, List<Column> columns)
      implements Unary {
    public Aggregate {
      keys = List.copyOf(keys);
      calls = List.copyOf(calls);
      columns = List.copyOf(columns);
    }

    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Aggregate(inputs.get(0), keys, calls, columns);
    }

    @Override
    public List<Expression> expressions() {
      return Stream.concat(keys.stream(), calls.stream().flatMap(AggregateCall::expressions))
          .toList();
    }
  }

  /** Each row, followed by the results of functions over one partitioning and order. */
  record Window(
      Relation input, List<Expression> partition, List<SortKey> order, List<WindowCall> calls)
      implements Unary {
    public Window {
      partition = List.copyOf(partition);
      order = List.copyOf(order);
      calls = List.copyOf(calls);
    }

    @Override
    public List<Column> columns() {
      return Column.concat(
          input.columns(),
          calls.stream()
              .map(each -> new Column(each.call().function(), each.call().type()))
              .toList());
    }

    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Window(inputs.get(0), partition, order, calls);
    }

    @Override
    public List<Expression> expressions() {
      return Stream.concat(partition.stream(), order.stream().map(SortKey::value)).toList();
    }
  }

  /**
   * The rows in order. With {@code DISTRIBUTE BY} values, that holds within each task, and rows
   * with equal values meet in one.
   */
  record Sort(Relation input, List<Expression> distribution, List<SortKey> order) implements Unary {
    public Sort {
      distribution = List.copyOf(distribution);
      order = List.copyOf(order);
    }

    @Override
    public Relation withInputs(List<Relation> inputs) {
      return new Sort(inputs.get(0), distribution, order);
    }

    @Override
    public List<Expression> expressions() {
      return Stream.concat(distribution.stream(), order.stream().map(SortKey::value)).toList();
    }
  }

  /** In a stage, the rows that earlier ones have sent to an exchange. */
  record Received(int exchange, List<Column> columns) implements Leaf {}
}
