package dev.forager.sql.optimizer;

import com.google.common.hash.Hashing;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * The conditions by which an insert drops lines of its sources. An incremental load uses those
 * lines up, so a later load that would keep some of them cannot get them.
 */
public final class LineFilters {
  private static final Set<String> CLOCK =
      Set.of("current_date", "current_timestamp", "unix_timestamp");

  /**
   * One way from a source to the target.
   *
   * @param conditions hashes of what a line must meet on that way
   */
  public record Way(String source, Set<String> conditions) {
    /** Whether it keeps no line that the other drops. */
    public boolean isWithin(Way other) {
      return source.equals(other.source) && conditions.containsAll(other.conditions);
    }
  }

  /**
   * A value in terms of the sources' columns, which keep their names when others are added.
   *
   * @param ofLine whether it depends on more than partition keys
   */
  private record Value(String hash, boolean ofKeys, boolean ofLine, boolean ofClock) {}

  private record Lineage(String source, List<Value> columns, Set<String> conditions) {}

  private final LogicalPlan plan;
  private final Environment environment;

  /** With several outputs or branches, a partition that one leaves out is read for the others. */
  private final boolean prunes;

  private LineFilters(LogicalPlan plan, Environment environment) {
    this.plan = plan;
    this.environment = environment;
    List<Integer> scans = plan.outputs().stream().flatMap(LineFilters::scans).toList();
    this.prunes = scans.size() == Set.copyOf(scans).size();
  }

  /**
   * The ways to {@code rows}, an output of the plan. Give it as the analyzer made it, so that a new
   * rewrite cannot change what is stored.
   */
  public static Set<Way> of(Relation rows, LogicalPlan plan, Environment environment) {
    return new LineFilters(plan, environment)
        .flows(rows).stream()
            .filter(flow -> !flow.source.isEmpty())
            .map(flow -> new Way(flow.source, flow.conditions))
            .collect(Collectors.toSet());
  }

  private static Stream<Integer> scans(Relation relation) {
    return relation instanceof Relation.Scan scan
        ? Stream.of(scan.source())
        : relation.inputs().stream().flatMap(LineFilters::scans);
  }

  private List<Lineage> flows(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      Source source = plan.sources().get(scan.source());
      List<Value> columns =
          scan.columns().stream()
              .map(column -> column(column, source.partitionKeys().contains(column)))
              .toList();
      return List.of(new Lineage(source.name().toString(), columns, Set.of()));
    }
    if (relation instanceof Join join) {
      List<Lineage> lookups = flows(join.right());
      return flows(join.left()).stream().map(left -> joined(left, lookups, join)).toList();
    }
    List<Lineage> inputs =
        relation.inputs().stream().flatMap(input -> flows(input).stream()).toList();
    return inputs.isEmpty()
        ? List.of(new Lineage("", opaque(relation.columns()), Set.of()))
        : inputs.stream().map(input -> after(input, relation)).toList();
  }

  private Lineage after(Lineage in, Relation relation) {
    if (relation instanceof Relation.Filter filter) {
      return meeting(in, filter.condition());
    }
    List<Value> columns = opaque(relation.columns());
    if (relation instanceof Relation.Project project) {
      columns = project.values().stream().map(value -> value(value, in.columns)).toList();
    } else if (relation instanceof Relation.Generate generate) {
      columns = Stream.concat(in.columns.stream(), opaque(generate.generated()).stream()).toList();
      if (!generate.outer()) {
        // A line for which the function makes no row is dropped.
        Lineage kept =
            generate.expressions().stream().reduce(in, this::meeting, (one, other) -> other);
        return new Lineage(in.source, columns, kept.conditions);
      }
    } else if (relation instanceof Relation.Aggregate groups) {
      Stream<Value> keys = groups.keys().stream().map(key -> value(key, in.columns));
      columns = Stream.concat(keys, columns.stream().skip(groups.keys().size())).toList();
    } else if (relation instanceof Relation.Window) {
      columns =
          Stream.concat(in.columns.stream(), columns.stream().skip(in.columns.size())).toList();
    } else if (relation instanceof Relation.Union || relation instanceof Relation.Sort) {
      columns = in.columns;
    }
    return new Lineage(in.source, columns, in.conditions);
  }

  private Lineage joined(Lineage left, List<Lineage> lookups, Join join) {
    List<Value> columns =
        Stream.concat(left.columns.stream(), lookups.get(0).columns.stream()).toList();
    if (join.kind() == Join.Kind.INNER) {
      return matching(left, lookups, join, columns);
    }
    // Stored hashes of a plain left join do not cover its condition.
    if (join.kind() == Join.Kind.LEFT
        && !(Relations.top(join.right()) instanceof Relation.Aggregate)) {
      return new Lineage(left.source, columns, left.conditions);
    }
    // What a subquery adds stands for all that its rows must meet.
    String match =
        matching(new Lineage(left.source, left.columns, Set.of()), lookups, join, columns)
            .conditions
            .toString();
    Stream<String> added =
        join.kind() == Join.Kind.MARK
            ? Stream.of("")
            : lookups.get(0).columns.stream().map(Value::hash);
    return new Lineage(
        left.source,
        Stream.concat(
                left.columns.stream(),
                added.map(own -> new Value(hash(own + match), false, true, false)))
            .toList(),
        left.conditions);
  }

  private Lineage matching(Lineage left, List<Lineage> lookups, Join join, List<Value> columns) {
    Set<String> conditions = new TreeSet<>(left.conditions);
    lookups.forEach(lookup -> conditions.addAll(lookup.conditions));
    return meeting(new Lineage(left.source, columns, conditions), join.condition());
  }

  private Lineage meeting(Lineage in, Expression condition) {
    Set<String> conditions = new TreeSet<>(in.conditions);
    for (Expression conjunct : condition.conjuncts()) {
      Value value = value(conjunct, in.columns);
      if (value.ofLine || !value.ofKeys || !prunes) {
        boolean moves = value.ofClock && !dropsOnlyThePast(conjunct, in.columns);
        conditions.add(moves ? hash(value.hash + today()) : value.hash);
      }
    }
    return new Lineage(in.source, in.columns, conditions);
  }

  /** A line that is too old today will be so tomorrow. */
  private boolean dropsOnlyThePast(Expression condition, List<Value> columns) {
    if (!(condition instanceof Expression.Call comparison)) {
      return false;
    }
    int own =
        switch (comparison.kind()) {
          case GREATER -> 0;
          case LESS -> 1;
          default -> -1;
        };
    return own >= 0
        && !value(comparison.operands().get(own), columns).ofClock
        && !value(comparison.operands().get(1 - own), columns).ofLine;
  }

  private Value value(Expression expression, List<Value> columns) {
    return value(expression.syntax(), columns);
  }

  /** The hashes are stored, so they are of the expression as written, whatever its types. */
  private Value value(Syntax expression, List<Value> columns) {
    if (expression instanceof Syntax.Input input) {
      return columns.get(input.index());
    }
    if (expression instanceof Syntax.Convert convert) {
      return value(convert.value(), columns);
    }
    Syntax.Node syntax = (Syntax.Node) expression;
    List<Value> parts = syntax.children().stream().map(child -> value(child, columns)).toList();
    String function =
        syntax.token() == HiveParser.TOK_FUNCTION
                && syntax.children().get(0) instanceof Syntax.Node name
            ? name.text().toLowerCase(Locale.ROOT)
            : "";
    String text =
        syntax.token() == HiveParser.StringLiteral
            ? syntax.text().substring(1, syntax.text().length() - 1) + "'"
            : syntax.text().toLowerCase(Locale.ROOT);
    boolean ofKeys = parts.stream().anyMatch(Value::ofKeys);
    // A user's function skips no partition unless it says that it is deterministic.
    boolean isUsers = environment.functions().containsKey(function);
    return new Value(
        hash(text + parts.stream().map(Value::hash).toList()),
        ofKeys,
        parts.stream().anyMatch(Value::ofLine) || (ofKeys && isUsers),
        parts.stream().anyMatch(Value::ofClock) || (CLOCK.contains(function) && parts.size() == 1));
  }

  private LocalDate today() {

    return LocalDate.ofInstant(environment.now(), environment.settings().timeZone());
  }

  private static List<Value> opaque(List<Column> columns) {
    return columns.stream().map(column -> column(column, false)).toList();
  }

  private static Value column(Column column, boolean isKey) {
    return new Value(hash(column.name()), isKey, !isKey, false);
  }

  private static String hash(String text) {
    return Long.toHexString(Hashing.sha256().hashUnencodedChars(text).asLong());
  }
}
