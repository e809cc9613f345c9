package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;

import com.google.common.collect.Lists;
import dev.forager.error.UsageException;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Binds {@code GROUP BY} and the aggregates of one {@code SELECT}. */
record Grouping(Query.Select select, Subqueries subqueries) {
  /** Calls that agree in these are computed once. */
  private record CallIdentity(boolean distinct, String function, List<Syntax> arguments) {}

  /**
   * The groups, whose first columns are the correlation's; or the rows themselves, if nothing asks
   * for groups.
   *
   * @param users the expressions, beside {@code HAVING}, that are computed of the groups
   */
  Resolver bind(Resolver rows, List<ASTNode> users, Correlation correlation) {
    List<ASTNode> all = Stream.concat(users.stream(), Stream.ofNullable(select.having())).toList();
    Query.GroupBy clause = select.groupBy();
    List<ASTNode> nodes = new ArrayList<>(rows.unbound(all, node -> isAggregate(node, rows)));
    if (clause == null && nodes.isEmpty()) {
      return rows;
    }
    // No WHERE has aggregates of its own, so those in a subquery's are of these groups.
    nodes.addAll(rows.unbound(subqueries.conditions(rows, all), node -> isAggregate(node, rows)));
    List<ASTNode> written = clause == null ? List.of() : clause.keys();
    subqueries.attach(rows, written);
    nodes.forEach(node -> subqueries.attach(rows, children(node)));
    Map<Syntax, Expression> keys = new LinkedHashMap<>();
    correlation.columns().forEach(column -> keys.put(column.syntax(), column));
    List<Integer> own =
        written.stream().map(node -> add(keys, key(node, rows))).distinct().toList();
    Map<CallIdentity, Aggregation.Wanted> calls = new LinkedHashMap<>();
    Map<ASTNode, Integer> callOfNode = new HashMap<>();
    for (ASTNode node : nodes) {
      Aggregation.Wanted call =
          rows.withAliases(SelectList.aliases(select, rows), () -> AggregateCalls.of(node, rows));
      CallIdentity identity =
          new CallIdentity(
              call.distinct(),
              call.call().function(),
              Lists.transform(call.call().arguments(), value -> Terms.normal(value.syntax())));
      calls.putIfAbsent(identity, call);
      callOfNode.put(node, List.copyOf(calls.keySet()).indexOf(identity));
    }
    List<Set<Integer>> sets = new ArrayList<>();
    for (List<ASTNode> set : clause == null ? List.<List<ASTNode>>of() : clause.sets()) {
      sets.add(
          set.stream()
              .map(node -> positionOf(key(node, rows).syntax(), keys, node))
              .collect(Collectors.toSet()));
    }
    List<Expression> values = List.copyOf(keys.values());
    Relation groups =
        new Aggregation(rows.relation(), values, List.copyOf(calls.values()))
            .of(sets, own, correlation);
    Resolver grouped = rows.grouped(groups, values);
    int firstCall = groups.columns().size() - calls.size();
    callOfNode.forEach((node, call) -> grouped.bind(node, new Syntax.Input(firstCall + call)));
    Syntax id = sets.isEmpty() ? Terms.bigint(0).syntax() : new Syntax.Input(values.size());
    // Without sets, grouping__id may be the column of a subquery that has them.
    Predicate<ASTNode> isColumn =
        node ->
            sets.isEmpty()
                && rows.scope().isColumn(node)
                && !rows.scope().candidates(node).isEmpty();
    for (ASTNode node : grouped.unbound(all, isColumn.negate().and(Grouping::asksForItsSet))) {
      grouped.bind(
          node,
          node.getType() == HiveParser.TOK_TABLE_OR_COL ? id : bits(node, id, own, rows, keys));
    }
    return grouped;
  }

  static boolean isAggregate(ASTNode node, Resolver rows) {
    Optional<String> name = CallSyntax.name(node);
    return name.isPresent()
        && !CallSyntax.hasWindow(node)
        && (!Windows.needsOver(name.get(), rows.functions())
            || find(node, HiveParser.TOK_WITHIN_GROUP).isPresent())
        && Resolver.at(node, () -> rows.functions().isAggregate(name.get()));
  }

  private static boolean asksForItsSet(ASTNode node) {
    return CallSyntax.is(node, "grouping")
        || (node.getType() == HiveParser.TOK_TABLE_OR_COL
            && identifier(child(node, 0)).equals("grouping__id"));
  }

  /** A number is a position in the list, where an item stands there that could be a key. */
  private Expression key(ASTNode node, Resolver rows) {
    int position = CallSyntax.position(node).orElse(0);
    List<ASTNode> items = select.items().stream().map(Query.Item::value).toList();
    boolean isItem =
        position >= 1
            && position <= items.size()
            && items.subList(0, position).stream().noneMatch(CallSyntax::isStar)
            && rows.unbound(
                    List.of(items.get(position - 1)),
                    part ->
                        isAggregate(part, rows)
                            || CallSyntax.hasWindow(part)
                            || asksForItsSet(part))
                .isEmpty();
    return rows.withAliases(
        SelectList.aliases(select, rows),
        () -> rows.expression(isItem ? items.get(position - 1) : node));
  }

  private static int add(Map<Syntax, Expression> keys, Expression key) {
    Syntax normal = Terms.normal(key.syntax());
    keys.putIfAbsent(normal, key);
    return List.copyOf(keys.keySet()).indexOf(normal);
  }

  private static int positionOf(Syntax key, Map<Syntax, Expression> keys, ASTNode at) {
    int position = List.copyOf(keys.keySet()).indexOf(Terms.normal(key));
    if (position < 0) {
      throw new UsageException(
          HiveSyntax.position(at),
          "Cannot use this here: it is not a key of GROUP BY. List it there.");
    }
    return position;
  }

  /** Hive's own function takes the id, and the place of each key's bit in it. */
  private Syntax bits(
      ASTNode call, Syntax id, List<Integer> own, Resolver rows, Map<Syntax, Expression> keys) {
    List<Syntax> arguments = new ArrayList<>(List.of(id));
    for (ASTNode key : CallSyntax.arguments(call)) {
      int place = own.size() - 1 - own.indexOf(positionOf(key(key, rows).syntax(), keys, key));
      arguments.add(Terms.number(place).syntax());
    }
    return Terms.call("grouping", arguments);
  }
}
