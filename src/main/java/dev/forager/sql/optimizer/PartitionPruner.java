package dev.forager.sql.optimizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.expression.Functions;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Connective;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.kernel.Slot;
import dev.forager.format.FieldParser;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.plan.Column;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.expression.Expression;
import dev.forager.storage.PartitionNames;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partitions from which no row can reach an output. It compiles the query's conditions
 * over columns of which only the partition keys repeat: a kernel that then repeats depends on
 * nothing else, and can be computed once for each partition.
 */
public final class PartitionPruner {
  /**
   * One way from a scan towards an output, and the conditions that its rows must meet.
   *
   * @param scope the columns at the point reached; null past an operation, such as {@code LIMIT},
   *     whose result would change if later conditions were applied before it
   */
  private record Route(@Nullable InputColumns scope, List<Kernel> conditions) {}

  private final ExpressionCompiler compiler;
  private final int index;
  private final Source source;
  private final Frame frame = new Frame();
  private final List<Slot> keys;
  private final Positions firstRow = Positions.first(1);

  private PartitionPruner(ExpressionCompiler compiler, int index, Source source) {
    this.compiler = compiler;
    this.index = index;
    this.source = source;
    this.keys = source.partitionKeys().stream().map(key -> new Slot(key.typeInfo())).toList();
  }

  /** Tells by a partition's values whether the relations may need it of source {@code index}. */
  public static Predicate<List<String>> filter(
      int index, Source source, List<Relation> relations, Functions functions) {
    PartitionPruner pruner = new PartitionPruner(functions.compiler(), index, source);
    List<Route> routes = relations.stream().flatMap(pruner::routes).toList();
    return values -> pruner.needs(values, routes);
  }

  private boolean needs(List<String> values, List<Route> routes) {
    frame.nextBatch();
    for (int i = 0; i < keys.size(); i++) {
      setKey(i, values.get(i));
    }
    try {
      return routes.stream().anyMatch(route -> route.conditions().stream().allMatch(this::mayHold));
    } catch (FunctionFailure e) {
      // Perhaps no row gets as far as this call. If one does, the load reports the failure.
      return true;
    }
  }

  /** A value that is not of its key's type is left unknown, for the scan to report. */
  private void setKey(int key, String value) {
    ColumnVector vector = Vectors.create(keys.get(key).type());
    Column column = source.partitionKeys().get(key);
    FieldParser parser =
        ScalarParsers.of(Settings.NONE).scalar(column.name(), column.typeInfo(), vector);
    byte[] bytes = value.getBytes(UTF_8);
    if (value.equals(PartitionNames.DEFAULT_VALUE)) {
      parser.setNull(0);
      vector.isRepeating = true;
    } else {
      vector.isRepeating = parser.parse(bytes, 0, bytes.length, 0) == null;
    }
    keys.get(key).set(vector);
  }

  private boolean mayHold(Kernel condition) {
    if (condition.repeats()) {
      return Cells.isTrue(condition.evaluate(firstRow), 0);
    }
    if (condition instanceof Connective connective) {
      Stream<Kernel> operands = connective.operands().stream();
      return connective.kind() == Connective.Kind.AND
          ? operands.allMatch(this::mayHold)
          : operands.anyMatch(this::mayHold);
    }
    return true;
  }

  private Stream<Route> routes(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      return scan.source() == index
          ? Stream.of(new Route(scanned(scan.columns()), List.of()))
          : Stream.empty();
    }
    if (relation instanceof Join join) {
      return joined(join);
    }
    Stream<Route> inputs = relation.inputs().stream().flatMap(this::routes);
    if (relation instanceof Relation.Filter filter) {
      return inputs.map(route -> meeting(route, filter.condition()));
    }
    if (relation instanceof Relation.Project project) {
      return inputs.map(
          route -> seeing(route, in -> compiler.project(project.values(), project.columns(), in)));
    }
    if (relation instanceof Relation.Generate view) {
      return inputs.map(route -> seeing(route, in -> in.followedBy(unknown(view.generated()))));
    }
    return relation instanceof Relation.Union ? inputs : inputs.map(PartitionPruner::closed);
  }

  /** In an outer join, a left row stays without a match, and a lost match would leave NULLs. */
  private Stream<Route> joined(Join join) {
    if (join.kind() == Join.Kind.FULL) {
      return join.inputs().stream().flatMap(this::routes).map(PartitionPruner::closed);
    }
    boolean isInner = join.kind() == Join.Kind.INNER;
    List<Column> added =
        join.columns().subList(join.left().columns().size(), join.columns().size());
    Stream<Route> left =
        routes(join.left())
            .map(route -> seeing(route, in -> in.followedBy(unknown(added))))
            .map(route -> isInner ? meeting(route, join.condition()) : route);
    Stream<Route> right =
        routes(join.right())
            .map(route -> seeing(route, in -> unknown(join.left().columns()).followedBy(in)))
            .map(route -> meeting(route, join.condition()))
            .map(route -> isInner ? route : closed(route));
    return Stream.concat(left, right);
  }

  private Route meeting(Route route, Expression condition) {
    InputColumns scope = route.scope();
    if (scope == null) {
      return route;
    }
    List<Kernel> conditions = new ArrayList<>(route.conditions());
    conditions.add(compiler.condition(condition, scope));
    return new Route(scope, conditions);
  }

  private static Route seeing(Route route, UnaryOperator<InputColumns> change) {
    InputColumns scope = route.scope();
    return scope == null ? route : new Route(change.apply(scope), route.conditions());
  }

  private static Route closed(Route route) {
    return new Route(null, route.conditions());
  }

  private InputColumns scanned(List<Column> columns) {
    return new InputColumns(
        frame,
        columns,
        column -> {
          int key = column - source.columns().size();
          return key >= 0 && key < keys.size()
              ? keys.get(key)
              : new Slot(columns.get(column).typeInfo());
        });
  }

  private InputColumns unknown(List<Column> columns) {
    return InputColumns.unknown(frame, columns);
  }
}
