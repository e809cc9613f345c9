package dev.forager.sql.query;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.plan.TableReference;
import dev.forager.sql.query.Query.From;
import dev.forager.sql.query.Query.JoinType;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** Reads a {@code TOK_QUERY} tree and its {@code FROM} clause, refusing all that is unknown. */
public final class QueryReader {
  private final @Nullable QueryReader outer;

  /** Where tables without a database are; null for the session's. */
  private final @Nullable String database;

  /** The {@code WITH} clause's definitions that have not been read yet, and those that have. */
  private final Map<String, ASTNode> unread = new LinkedHashMap<>();

  private final Map<String, Query.Subquery> named = new HashMap<>();
  private final Map<ASTNode, Query> subqueries = new LinkedHashMap<>();

  private QueryReader(@Nullable QueryReader outer, @Nullable String database) {
    this.outer = outer;
    this.database = database;
  }

  public static Query read(ASTNode query) {
    return read(query, null);
  }

  /** Reads a stored query, whose tables are in this database unless it names another. */
  public static Query read(ASTNode query, @Nullable String database) {
    Nesting.check(query);
    return new QueryReader(null, database).query(query);
  }

  private Query query(ASTNode node) {
    for (ASTNode definition :
        find(node, HiveParser.TOK_CTE).map(HiveSyntax::children).orElse(List.of())) {
      unread.put(identifier(child(definition, 1)), definition);
    }
    List.copyOf(unread.keySet()).forEach(this::definition);
    From from = new Query.NoTable();
    List<Query.Select> selects = new ArrayList<>();
    for (ASTNode part : children(node)) {
      switch (part.getType()) {
        case HiveParser.TOK_CTE -> {}
        case HiveParser.TOK_FROM -> from = from(child(part, 0));
        case HiveParser.TOK_INSERT -> selects.add(SelectReader.read(withSubqueries(part)));
        default -> throw unsupported(part, "this part of a query");
      }
    }
    if (selects.size() > 1 && selects.stream().anyMatch(select -> select.destination() == null)) {
      throw unsupported(node, "a plain SELECT beside other parts of a multi-insert");
    }
    Optional<Query.Values> values =
        from instanceof Query.NoTable ? asValues(selects.get(0)) : Optional.empty();
    return values.isPresent()
        ? new Query(values.get(), List.of(SelectReader.ofEverything(selects.get(0))), subqueries)
        : new Query(from, selects, subqueries);
  }

  private ASTNode withSubqueries(ASTNode clause) {
    for (ASTNode subquery : CallSyntax.outermost(List.of(clause), CallSyntax::isSubquery)) {
      subqueries.put(subquery, nested(child(subquery, 1)));
      children(subquery).stream().skip(2).forEach(this::withSubqueries);
    }
    return clause;
  }

  /** Hive's parser turns {@code VALUES} into {@code SELECT inline(array(struct(..), ..))}. */
  private static Optional<Query.Values> asValues(Query.Select select) {
    ASTNode call = select.items().get(0).value();
    boolean madeUp = CallSyntax.is(call, "inline") && child(call, 0).getToken().getLine() == 0;
    if (!madeUp) {
      return Optional.empty();
    }
    List<ASTNode> structs = CallSyntax.arguments(child(call, 1));
    // In the first row, a name may follow each value.
    Predicate<ASTNode> isName = cell -> cell.getType() == HiveParser.TOK_ALIAS;
    List<String> names =
        CallSyntax.arguments(structs.get(0)).stream()
            .filter(isName)
            .map(alias -> identifier(child(alias, 0)))
            .toList();
    List<List<ASTNode>> rows =
        structs.stream()
            .map(row -> CallSyntax.arguments(row).stream().filter(isName.negate()).toList())
            .toList();
    return Optional.of(new Query.Values(rows, names, select.at()));
  }

  /** A definition may use a later one. Within itself, its name means what it does outside. */
  private Query.@Nullable Subquery definition(String name) {
    ASTNode node = unread.remove(name);
    if (node != null) {
      List<String> columns =
          find(node, HiveParser.TOK_TABCOLNAME).map(QueryReader::names).orElse(List.of());
      named.put(name, new Query.Subquery(nested(child(node, 0)), name, columns, node));
    }
    return named.containsKey(name) || outer == null ? named.get(name) : outer.definition(name);
  }

  private Query nested(ASTNode node) {
    if (node.getType() != HiveParser.TOK_QUERY) {
      throw unsupported(node, "this kind of subquery");
    }
    return new QueryReader(this, database).query(node);
  }

  private From from(ASTNode node) {
    return switch (node.getType()) {
      case HiveParser.TOK_TABREF -> table(node);
      case HiveParser.TOK_SUBQUERY -> derived(child(node, 0), identifier(child(node, 1)));
      case HiveParser.TOK_LATERAL_VIEW, HiveParser.TOK_LATERAL_VIEW_OUTER -> lateralView(node);
      case HiveParser.TOK_JOIN, HiveParser.TOK_CROSSJOIN -> join(node, JoinType.INNER);
      case HiveParser.TOK_LEFTOUTERJOIN -> join(node, JoinType.LEFT);
      case HiveParser.TOK_RIGHTOUTERJOIN -> join(node, JoinType.RIGHT);
      case HiveParser.TOK_FULLOUTERJOIN -> join(node, JoinType.FULL);
      case HiveParser.TOK_LEFTSEMIJOIN -> join(node, JoinType.SEMI);
      case HiveParser.TOK_LEFTANTISEMIJOIN -> join(node, JoinType.ANTI);
      default -> throw unsupported(node, "this kind of FROM clause");
    };
  }

  private From table(ASTNode node) {
    TableReference table = HiveSyntax.table(child(node, 0));
    String alias = table.table();
    ASTNode sample = null;
    for (ASTNode part : children(node).subList(1, node.getChildCount())) {
      switch (part.getType()) {
        case HiveParser.Identifier -> alias = identifier(part);
        case HiveParser.TOK_TABLEBUCKETSAMPLE, HiveParser.TOK_TABLESPLITSAMPLE -> sample = part;
        default -> throw unsupported(part, "time travel or properties in a FROM clause");
      }
    }
    Query.Subquery definition = table.database() == null ? definition(table.table()) : null;
    TableReference placed =
        table.database() == null
            ? new TableReference(database, table.table(), table.position())
            : table;
    From rows =
        definition == null
            ? new Query.Table(placed, alias)
            : new Query.Subquery(definition.query(), alias, definition.names(), node);
    return sample == null ? rows : new Query.Sampled(rows, sample);
  }

  private From derived(ASTNode body, String alias) {
    if (body.getType() == HiveParser.TOK_QUERY) {
      return new Query.Subquery(nested(body), alias, List.of(), body);
    }
    List<From> branches = new ArrayList<>();
    addBranches(body, branches);
    return new Query.SetOperation(branches, alias, body);
  }

  private void addBranches(ASTNode operation, List<From> branches) {
    for (ASTNode branch : children(operation)) {
      if (operation.getType() == HiveParser.TOK_UNIONALL
          && branch.getType() == HiveParser.TOK_UNIONALL) {
        addBranches(branch, branches);
      } else {
        branches.add(derived(branch, ""));
      }
    }
  }

  private From lateralView(ASTNode node) {
    Query.LateralView view = SelectReader.lateralView(node, from(child(node, 1)));
    withSubqueries(view.call());
    return view;
  }

  private From join(ASTNode node, JoinType type) {
    ASTNode condition = node.getChildCount() > 2 ? withSubqueries(child(node, 2)) : null;
    return new Query.Joined(from(child(node, 0)), from(child(node, 1)), condition, type);
  }

  static List<String> names(ASTNode list) {
    return children(list).stream().map(HiveSyntax::identifier).toList();
  }
}
