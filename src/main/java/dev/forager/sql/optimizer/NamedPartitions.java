package dev.forager.sql.optimizer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Expression.Call;
import dev.forager.plan.expression.Expression.Input;
import dev.forager.plan.expression.Expression.Literal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The partitions that one use of a source asks for, by its conditions that need no column but the
 * keys. No row of another partition reaches the output that way.
 */
public final class NamedPartitions {
  /** Each pattern is a call to the metastore. Past this many, listing all names costs less. */
  private static final int MAX_PATTERNS = 32;

  private final int index;
  private final Source source;

  /** For each column at the point reached that is a key, the scan's column. */
  private final Map<Integer, Integer> keys;

  /** These are on the scan's columns. */
  private final List<Expression> conditions;

  private NamedPartitions(
      int index, Source source, Map<Integer, Integer> keys, List<Expression> conditions) {
    this.index = index;
    this.source = source;
    this.keys = keys;
    this.conditions = conditions;
  }

  /** One for each way from source {@code index} to an output. */
  public static List<NamedPartitions> in(List<Relation> outputs, int index, Source source) {
    Map<Integer, Integer> keys =
        IntStream.range(0, source.partitionKeys().size())
            .mapToObj(key -> source.columns().size() + key)
            .collect(Collectors.toMap(column -> column, column -> column));
    NamedPartitions all = new NamedPartitions(index, source, keys, List.of());
    return outputs.stream().flatMap(all::upTo).toList();
  }

  /** A query of the source under those conditions alone that use no column, such as 1 = 0. */
  public Relation underConstants() {
    Relation rows = new Relation.Scan(index, source.scannedColumns());
    for (Expression condition : conditions) {
      if (condition.isConstant()) {
        rows = new Relation.Filter(rows, condition);
      }
    }
    return rows;
  }

  /** Lists of a value for each key, or "" for any. Each of these partitions matches one. */
  public List<List<String>> patterns() {
    List<List<String>> choices = new ArrayList<>();
    int patterns = 1;
    for (int key = 0; key < source.partitionKeys().size(); key++) {
      List<String> values = valuesOf(key);
      choices.add(values.size() <= MAX_PATTERNS / patterns ? values : List.of(""));
      patterns *= choices.get(key).size();
    }
    return Lists.cartesianProduct(choices);
  }

  /** Only a string has one spelling: another tool may have stored 08 for an int key. */
  private List<String> valuesOf(int key) {
    if (source.partitionKeys().get(key).type().equals("string")) {
      for (Expression condition : conditions) {
        List<Expression> others = new ArrayList<>(listed(condition));
        if (others.remove(new Input(source.columns().size() + key, "string"))) {
          List<String> values =
              others.stream()
                  .flatMap(each ->
                      each instanceof Literal literal ? literal.string().stream() : Stream.empty())
                  .toList();
          if (!values.isEmpty() && values.size() == others.size()) {
            return values;
          }
        }
      }
    }
    return List.of("");
  }

  /** The operands of {@code a = b}, or of {@code column IN (...)}. */
  private static List<Expression> listed(Expression condition) {
    boolean lists =
        condition instanceof Call call
            && (call.kind() == Call.Kind.EQUAL
                || (call.kind() == Call.Kind.IN && call.operands().get(0) instanceof Input));
    return lists ? condition.operands() : List.of();
  }

  private Stream<NamedPartitions> upTo(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      return scan.source() == index ? Stream.of(this) : Stream.empty();
    }
    if (relation instanceof Join join && join.kind() != Join.Kind.FULL) {
      return Stream.concat(upTo(join.left()), upTo(join.right()).map(use -> use.seeing(List.of())));
    }
    Stream<NamedPartitions> uses = relation.inputs().stream().flatMap(this::upTo);
    if (relation instanceof Relation.Filter filter) {
      return uses.map(use -> use.meeting(filter.condition()));
    }
    if (relation instanceof Relation.Project project) {
      return uses.map(use -> use.seeing(project.values()));
    }
    return relation instanceof Relation.Generate || relation instanceof Relation.Union
        ? uses
        : uses.map(use -> use.seeing(List.of()));
  }

  private NamedPartitions seeing(List<Expression> values) {
    Map<Integer, Integer> moved = new HashMap<>();
    for (int column = 0; column < values.size(); column++) {
      if (values.get(column) instanceof Input input && keys.containsKey(input.index())) {
        moved.put(column, keys.get(input.index()));
      }
    }
    return new NamedPartitions(index, source, moved, conditions);
  }

  private NamedPartitions meeting(Expression condition) {
    Stream<Expression> added =
        condition.conjuncts().stream()
            .filter(each -> each.inputs().allMatch(keys::containsKey))
            .map(each -> each.withInputsAt(column -> requireNonNull(keys.get(column))));
    return new NamedPartitions(
        index, source, keys, Stream.concat(conditions.stream(), added).toList());
  }
}
