package dev.forager.sql.optimizer;

import com.google.common.collect.Lists;
import dev.forager.plan.Expression;
import dev.forager.plan.Expression.Input;
import dev.forager.plan.Expression.Syntax;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;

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
  private final List<Syntax> conditions;

  private NamedPartitions(
      int index, Source source, Map<Integer, Integer> keys, List<Syntax> conditions) {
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
    for (Syntax condition : conditions) {
      if (!hasColumn(condition)) {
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
      for (Syntax condition : conditions) {
        List<Expression> others = new ArrayList<>(listed(condition));
        if (others.remove(new Input(source.columns().size() + key))
            && !others.isEmpty()
            && others.stream().allMatch(each -> is(each, HiveParser.StringLiteral))) {
          return others.stream()
              .map(each -> BaseSemanticAnalyzer.unescapeSQLString(((Syntax) each).text()))
              .toList();
        }
      }
    }
    return List.of("");
  }

  /** The operands of {@code a = b}, or of {@code column IN (...)}. */
  private static List<Expression> listed(Syntax condition) {
    List<Expression> children = condition.children();
    if (condition.token() == HiveParser.EQUAL) {
      return children;
    }
    return isIn(condition) && children.get(1) instanceof Input
        ? children.subList(1, children.size())
        : List.of();
  }

  private Stream<NamedPartitions> upTo(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      return scan.source() == index ? Stream.of(this) : Stream.empty();
    }
    if (relation instanceof Relation.Join join) {
      return Stream.concat(
          upTo(join.left()), upTo(join.lookup()).map(use -> use.seeing(List.of())));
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
    Stream<Syntax> added =
        conjuncts(condition)
            .flatMap(each -> onScan(each).stream())
            .filter(Syntax.class::isInstance)
            .map(Syntax.class::cast);
    return new NamedPartitions(
        index, source, keys, Stream.concat(conditions.stream(), added).toList());
  }

  private static Stream<Expression> conjuncts(Expression condition) {
    return is(condition, HiveParser.KW_AND)
        ? ((Syntax) condition).children().stream().flatMap(NamedPartitions::conjuncts)
        : Stream.of(condition);
  }

  private static boolean hasColumn(Expression expression) {
    return !(expression instanceof Syntax node)
        || node.children().stream().anyMatch(NamedPartitions::hasColumn);
  }

  /** Empty if the expression uses anything but keys. */
  private Optional<Expression> onScan(Expression expression) {
    if (expression instanceof Input input) {
      return Optional.ofNullable(keys.get(input.index())).map(Input::new);
    }
    if (!(expression instanceof Syntax node)) {
      return Optional.empty();
    }
    List<Expression> children =
        node.children().stream().flatMap(each -> onScan(each).stream()).toList();
    return children.size() == node.children().size()
        ? Optional.of(new Syntax(node.token(), node.text(), children))
        : Optional.empty();
  }

  private static boolean isIn(Syntax node) {
    return node.token() == HiveParser.TOK_FUNCTION
        && node.children().get(0) instanceof Syntax name
        && name.text().equalsIgnoreCase("in");
  }

  private static boolean is(Expression expression, int token) {
    return expression instanceof Syntax node && node.token() == token;
  }
}
