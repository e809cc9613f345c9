package dev.forager.sql.query;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import com.google.common.collect.Sets;
import dev.forager.error.UsageException;
import dev.forager.sql.query.Query.Item;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** Reads a {@code TOK_INSERT} tree, which is what Hive's parser makes of any {@code SELECT}. */
public final class SelectReader {
  private static final int MAX_GROUPING_SETS = 4096;

  /** {@code grouping__id} has a bit for each. */
  private static final int MAX_GROUPING_KEYS = 63;

  private static final Set<Integer> CLAUSES =
      Set.of(
          HiveParser.TOK_DESTINATION,
          HiveParser.TOK_INSERT_INTO,
          HiveParser.TOK_SELECT,
          HiveParser.TOK_SELECTDI,
          HiveParser.TOK_LATERAL_VIEW,
          HiveParser.TOK_LATERAL_VIEW_OUTER,
          HiveParser.TOK_WHERE,
          HiveParser.TOK_GROUPBY,
          HiveParser.TOK_ROLLUP_GROUPBY,
          HiveParser.TOK_CUBE_GROUPBY,
          HiveParser.TOK_GROUPING_SETS,
          HiveParser.LPAREN,
          HiveParser.RPAREN,
          HiveParser.TOK_HAVING,
          HiveParser.KW_WINDOW,
          HiveParser.TOK_QUALIFY,
          HiveParser.TOK_ORDERBY,
          HiveParser.TOK_SORTBY,
          HiveParser.TOK_CLUSTERBY,
          HiveParser.TOK_DISTRIBUTEBY,
          HiveParser.TOK_LIMIT);

  private SelectReader() {}

  static Query.Select read(ASTNode node) {
    for (ASTNode clause : children(node)) {
      if (!CLAUSES.contains(clause.getType())) {
        throw unsupported(clause, "this clause");
      }
    }
    ASTNode select =
        find(node, HiveParser.TOK_SELECT)
            .or(() -> find(node, HiveParser.TOK_SELECTDI))
            .orElseThrow();
    List<Item> items =
        children(select).stream()
            .filter(item -> item.getType() == HiveParser.TOK_SELEXPR)
            .map(SelectReader::item)
            .toList();
    Query.TransformClause script = null;
    ASTNode first = items.get(0).value();
    if (first.getType() == HiveParser.TOK_TRANSFORM) {
      script = TransformReader.read(first);
      items = children(child(first, 0)).stream().map(value -> new Item(value, List.of())).toList();
    }
    Map<String, ASTNode> windows = new HashMap<>();
    parts(node, HiveParser.KW_WINDOW)
        .forEach(each -> windows.put(identifier(child(each, 0)), child(each, 1)));
    return new Query.Select(
        DestinationReader.read(child(node, 0)),
        find(node, HiveParser.TOK_LATERAL_VIEW)
            .or(() -> find(node, HiveParser.TOK_LATERAL_VIEW_OUTER))
            .map(view -> lateralView(view, new Query.NoTable()))
            .orElse(null),
        condition(node, HiveParser.TOK_WHERE),
        groupBy(node),
        condition(node, HiveParser.TOK_HAVING),
        windows,
        condition(node, HiveParser.TOK_QUALIFY),
        select.getType() == HiveParser.TOK_SELECTDI,
        items,
        script,
        ordering(node),
        find(node, HiveParser.TOK_LIMIT).map(SelectReader::limit).orElse(null),
        node);
  }

  static Query.LateralView lateralView(ASTNode node, Query.From input) {
    List<ASTNode> parts = children(child(child(node, 0), 0));
    return new Query.LateralView(
        input,
        parts.get(0),
        identifier(child(parts.get(parts.size() - 1), 0)),
        parts.subList(1, parts.size() - 1).stream().map(HiveSyntax::identifier).toList(),
        node.getType() == HiveParser.TOK_LATERAL_VIEW_OUTER);
  }

  /** The same clauses around {@code SELECT *}. */
  static Query.Select ofEverything(Query.Select select) {
    return new Query.Select(
        select.destination(),
        select.lateralView(),
        select.where(),
        null,
        null,
        Map.of(),
        null,
        false,
        List.of(new Item(CallSyntax.star(), List.of())),
        null,
        select.ordering(),
        select.limit(),
        select.at());
  }

  private static List<ASTNode> parts(ASTNode node, int clause) {
    return find(node, clause).map(HiveSyntax::children).orElse(List.of());
  }

  private static @Nullable ASTNode condition(ASTNode node, int clause) {
    return find(node, clause).map(found -> child(found, 0)).orElse(null);
  }

  private static Item item(ASTNode node) {
    return new Item(
        child(node, 0), children(node).stream().skip(1).map(HiveSyntax::identifier).toList());
  }

  private static Query.@Nullable GroupBy groupBy(ASTNode node) {
    for (ASTNode clause : children(node)) {
      List<ASTNode> keys =
          children(clause).stream()
              .filter(key -> key.getType() != HiveParser.TOK_GROUPING_SETS_EXPRESSION)
              .toList();
      List<List<ASTNode>> sets = new ArrayList<>();
      switch (clause.getType()) {
        case HiveParser.TOK_GROUPBY, HiveParser.LPAREN -> {
          return new Query.GroupBy(
              keys.size() == 1 ? CallSyntax.members(keys.get(0)) : keys, List.of());
        }
        case HiveParser.TOK_ROLLUP_GROUPBY ->
            IntStream.rangeClosed(0, keys.size())
                .forEach(count -> sets.add(keys.subList(0, count)));
        case HiveParser.TOK_CUBE_GROUPBY -> {
          checkSets(clause, keys.size(), Math.pow(2, keys.size()));
          Sets.powerSet(new LinkedHashSet<>(keys)).forEach(set -> sets.add(List.copyOf(set)));
        }
        case HiveParser.TOK_GROUPING_SETS ->
            sets.addAll(eachOnce(children(clause).subList(keys.size(), clause.getChildCount())));
        default -> {
          continue;
        }
      }
      checkSets(clause, keys.size(), sets.size());
      return new Query.GroupBy(keys, sets);
    }
    return null;
  }

  /** As in Hive, a set that is listed twice gives its rows once. */
  private static Collection<List<ASTNode>> eachOnce(List<ASTNode> sets) {
    Map<Set<String>, List<ASTNode>> distinct = new LinkedHashMap<>();
    for (ASTNode set : sets) {
      distinct.putIfAbsent(
          children(set).stream().map(ASTNode::toStringTree).collect(Collectors.toSet()),
          children(set));
    }
    return distinct.values();
  }

  private static void checkSets(ASTNode clause, int keys, double sets) {
    if (keys > MAX_GROUPING_KEYS || sets > MAX_GROUPING_SETS) {
      throw new UsageException(
          HiveSyntax.position(clause),
          "Cannot make more than %d grouping sets, or sets of more than %d keys. Split the query."
              .formatted(MAX_GROUPING_SETS, MAX_GROUPING_KEYS));
    }
  }

  /**
   * The clauses of a query or of a window. With {@code ORDER BY}, a query's distribution is moot.
   */
  public static Query.Ordering ordering(ASTNode node) {
    List<ASTNode> clustered = parts(node, HiveParser.TOK_CLUSTERBY);
    if (!clustered.isEmpty()) {
      return new Query.Ordering(
          clustered,
          clustered.stream()
              .map(value -> new Query.OrderItem(value, false, Query.OrderItem.Nulls.AS_SET))
              .toList());
    }
    List<ASTNode> total = parts(node, HiveParser.TOK_ORDERBY);
    boolean isMoot = !total.isEmpty() && node.getType() == HiveParser.TOK_INSERT;
    return new Query.Ordering(
        isMoot ? List.of() : parts(node, HiveParser.TOK_DISTRIBUTEBY),
        (total.isEmpty() ? parts(node, HiveParser.TOK_SORTBY) : total)
            .stream().map(SelectReader::orderItem).toList());
  }

  private static Query.OrderItem orderItem(ASTNode node) {
    ASTNode nulls = child(node, 0);
    Query.OrderItem.Nulls written =
        nulls.getType() == HiveParser.TOK_NULLS_FIRST
            ? Query.OrderItem.Nulls.FIRST
            : Query.OrderItem.Nulls.LAST;
    return new Query.OrderItem(
        child(nulls, 0),
        node.getType() == HiveParser.TOK_TABSORTCOLNAMEDESC,
        HiveSyntax.saysWhereNullsGo(node) ? written : Query.OrderItem.Nulls.AS_SET);
  }

  private static Query.Limit limit(ASTNode clause) {
    List<Long> numbers =
        children(clause).stream().map(number -> wholeNumber(number, "LIMIT")).toList();
    return new Query.Limit(
        numbers.size() > 1 ? numbers.get(0) : 0, numbers.get(numbers.size() - 1));
  }

  public static long wholeNumber(ASTNode number, String clause) {
    try {
      return Long.parseLong(number.getText());
    } catch (NumberFormatException e) {
      throw new UsageException(HiveSyntax.position(number), clause + " takes a whole number.");
    }
  }
}
