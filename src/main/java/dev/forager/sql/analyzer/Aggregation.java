package dev.forager.sql.analyzer;

import com.google.common.collect.Lists;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes grouping sets and {@code DISTINCT} calls as plain aggregates. Each row goes in once for
 * each set and each list of distinct values, with NULL in the keys that are not its own.
 */
record Aggregation(Relation rows, List<Expression> keys, List<Wanted> calls) {
  /** A call as the script has it. */
  record Wanted(AggregateCall call, boolean distinct, boolean isUsers) {
    Wanted as(AggregateCall other) {
      return new Wanted(other, distinct, isUsers);
    }

    /** The function that makes its result of its results for parts of the rows, if there is one. */
    Optional<String> rollUp() {
      boolean adds = call.function().matches("count|sum") && call.type().matches("bigint|double");
      return isUsers || !(adds || call.function().matches("min|max"))
          ? Optional.empty()
          : Optional.of(adds ? "sum" : call.function());
    }
  }

  /**
   * The keys, then with sets the {@code grouping__id}, and last the calls.
   *
   * @param sets for each, positions in the keys
   * @param own the positions of the keys as {@code GROUP BY} lists them
   */
  Relation of(List<Set<Integer>> sets, List<Integer> own, Correlation correlation) {
    boolean hasDistinct = calls.stream().anyMatch(Wanted::distinct);
    boolean hasPlain = calls.stream().anyMatch(call -> !call.distinct);
    boolean owesATotal =
        own.isEmpty() && (keys.isEmpty() ? hasDistinct && hasPlain : correlation.domain() != null);
    Aggregation expanded =
        sets.isEmpty() && !owesATotal
            ? this
            : narrowed().overSets(sets.isEmpty() ? List.of(Set.of()) : sets, own, correlation);
    if (hasDistinct) {
      boolean rollsUp = calls.stream().allMatch(each -> each.distinct || each.rollUp().isPresent());
      boolean isOneList =
          distinctLists().size() == 1
              && !distinctLists().get(0).stream().allMatch(Expression::isConstant);
      return rollsUp && isOneList ? expanded.rolledUp() : expanded.narrowed().inTwoSteps();
    }
    return Shapes.aggregate(
        expanded.rows, expanded.keys, Lists.transform(expanded.calls, Wanted::call));
  }

  /** The same over rows that hold just the keys, and then each value that a call takes. */
  private Aggregation narrowed() {
    List<Expression> values = new ArrayList<>();
    UnaryOperator<Expression> place =
        value -> {
          if (value.isConstant()) {
            return value;
          }
          if (!values.contains(value)) {
            values.add(value);
          }
          return new Expression.Input(keys.size() + values.indexOf(value), value.type());
        };
    List<Wanted> placed = calls.stream().map(each -> each.as(each.call.mapping(place))).toList();
    Relation narrow = Shapes.project(rows, Stream.concat(keys.stream(), values.stream()).toList());
    return new Aggregation(narrow, narrow.columnValues().subList(0, keys.size()), placed);
  }

  /**
   * A set without keys has a total also when there are no rows, so it gets one that does not count.
   */
  private Aggregation overSets(
      List<Set<Integer>> sets, List<Integer> own, Correlation correlation) {
    int outer = correlation.columns().size();
    List<Expression> columns = rows.columnValues();
    Relation blanks = outer == 0 ? Shapes.noTable() : correlation.domain();
    List<Relation> branches = new ArrayList<>();
    for (int number = 0; number < sets.size(); number++) {
      Set<Integer> set = sets.get(number);
      long id =
          own.stream()
              .mapToLong(key -> set.contains(key) ? 0 : 1)
              .reduce(0, (high, bit) -> high << 1 | bit);
      List<Expression> values =
          keeping(columns, i -> i < outer || i >= keys.size() || set.contains(i));
      branches.add(
          branch(rows, values, Terms.bigint(id), Terms.number(number), Expression.Literal.TRUE));
      if (set.isEmpty() && blanks != null) {
        branches.add(
            branch(
                blanks,
                keeping(columns, i -> i < outer),
                Terms.bigint(id),
                Terms.number(number),
                Expression.Literal.FALSE));
      }
    }
    Relation all = union(branches, rows.columns(), 3);
    List<Expression> added = all.columnValues().subList(columns.size(), columns.size() + 3);
    return new Aggregation(
        all,
        Stream.concat(keys.stream(), added.stream().limit(2)).toList(),
        calls.stream().map(each -> each.as(each.call.where(added.get(2)))).toList());
  }

  /**
   * The first step finds the distinct values, and computes the other calls in groups of their own.
   * A flag for each list of distinct values, and one for the other calls, tells the groups apart.
   */
  private Relation inTwoSteps() {
    List<Expression> columns = rows.columnValues();
    List<List<Expression>> lists = distinctLists();
    List<AggregateCall> plain =
        calls.stream().filter(each -> !each.distinct).map(Wanted::call).toList();
    List<Expression> distinct =
        lists.stream()
            .flatMap(List::stream)
            .filter(value -> !value.isConstant())
            .distinct()
            .toList();
    Expression counts = calls.get(0).call.filter();
    int flags = lists.size() + (plain.isEmpty() ? 0 : 1);
    List<Relation> branches = new ArrayList<>();
    for (int flag = 0; flag < flags; flag++) {
      boolean isPlain = flag == lists.size();
      List<Expression> own = isPlain ? List.of() : lists.get(flag);
      List<Expression> added =
          new ArrayList<>(keeping(distinct, i -> own.contains(distinct.get(i))));
      for (int other = 0; other < flags; other++) {
        added.add(
            other != flag ? Expression.Literal.FALSE : isPlain ? Expression.Literal.TRUE : counts);
      }
      added.add(isPlain ? counts : Expression.Literal.FALSE);
      branches.add(branch(rows, columns, added.toArray(Expression[]::new)));
    }
    Relation all = union(branches, rows.columns(), distinct.size() + flags + 1);
    List<Expression> added = all.columnValues().subList(columns.size(), all.columns().size());
    Expression countsPlainly = added.get(added.size() - 1);
    Relation first =
        Shapes.aggregate(
            all,
            Stream.concat(keys.stream(), added.stream().limit(added.size() - 1)).toList(),
            plain.stream().map(call -> call.where(countsPlainly)).toList());
    List<Expression> found = first.columnValues();
    int firstFlag = keys.size() + distinct.size();
    List<AggregateCall> second = new ArrayList<>();
    for (Wanted each : calls) {
      AggregateCall call = each.call;
      second.add(
          each.distinct
              ? call.where(Expression.Literal.TRUE)
                  .mapping(value ->
                      value.isConstant() ? value : found.get(keys.size() + distinct.indexOf(value)))
                  .where(found.get(firstFlag + lists.indexOf(call.arguments())))
              : new AggregateCall(
                  AggregateCall.FIRST,
                  List.of(found.get(firstFlag + flags + plain.indexOf(call))),
                  found.get(firstFlag + lists.size()),
                  call.type()));
    }
    return new Relation.Aggregate(first, keys, second, resultColumns());
  }

  private List<Column> resultColumns() {
    return Shapes.aggregate(rows, keys, Lists.transform(calls, Wanted::call)).columns();
  }

  private List<List<Expression>> distinctLists() {
    return calls.stream()
        .filter(Wanted::distinct)
        .map(each -> each.call.arguments())
        .distinct()
        .toList();
  }

  /**
   * The usual case needs no copies: the other calls are computed for each distinct value, and added
   * up.
   */
  private Relation rolledUp() {
    List<Expression> distinct =
        Stream.concat(distinctLists().get(0).stream(), Stream.of(calls.get(0).call.filter()))
            .filter(value -> !value.isConstant())
            .distinct()
            .toList();
    List<AggregateCall> plain =
        calls.stream().filter(each -> !each.distinct).map(Wanted::call).toList();
    Relation first =
        Shapes.aggregate(rows, Stream.concat(keys.stream(), distinct.stream()).toList(), plain);
    List<Expression> found = first.columnValues();
    List<AggregateCall> second = new ArrayList<>();
    for (Wanted each : calls) {
      second.add(
          each.distinct
              ? each.call.mapping(value ->
                  value.isConstant() ? value : found.get(keys.size() + distinct.indexOf(value)))
              : new AggregateCall(
                  each.rollUp().orElseThrow(),
                  List.of(found.get(keys.size() + distinct.size() + plain.indexOf(each.call))),
                  Expression.Literal.TRUE,
                  each.call.type()));
    }
    return new Relation.Aggregate(first, found.subList(0, keys.size()), second, resultColumns());
  }

  private static List<Expression> keeping(List<Expression> values, IntPredicate kept) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> kept.test(i) ? values.get(i) : Terms.nullOf(values.get(i).type()))
        .toList();
  }

  private static Relation branch(Relation input, List<Expression> values, Expression... added) {
    return Shapes.project(input, Stream.concat(values.stream(), Stream.of(added)).toList());
  }

  /** The first columns keep their names, for messages and plans. */
  private static Relation union(List<Relation> branches, List<Column> names, int added) {
    Relation first = branches.get(0);
    List<Column> columns =
        Column.concat(names, first.columns().subList(names.size(), names.size() + added));
    List<Relation> named =
        branches.stream()
            .map(Relation.Project.class::cast)
            .<Relation>map(each -> new Relation.Project(each.input(), each.values(), columns))
            .toList();
    return named.size() == 1 ? named.get(0) : new Relation.Union(named);
  }
}
