package dev.forager.sql.query;

import com.google.common.collect.Sets;
import dev.forager.plan.Column;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.TableReference;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.jspecify.annotations.Nullable;

/**
 * A query that holds only what Forager supports. Its expressions are still Hive's syntax trees.
 *
 * @param selects one, or one for each {@code INSERT} of a multi-insert
 * @param subqueries those in its expressions, by their nodes
 */
public record Query(From from, List<Select> selects, Map<ASTNode, Query> subqueries) {
  /** Where rows come from. */
  public sealed interface From {}

  public record NoTable() implements From {}

  public record Values(List<List<ASTNode>> rows, List<String> names, ASTNode at) implements From {}

  public record Table(TableReference table, String alias) implements From {}

  public record Sampled(From input, ASTNode sample) implements From {}

  public record Subquery(Query query, String alias, List<String> names, ASTNode at)
      implements From {}

  /** {@code UNION ALL}, {@code INTERSECT} or {@code EXCEPT}, as the token of {@code at} says. */
  public record SetOperation(List<From> branches, String alias, ASTNode at) implements From {}

  public record LateralView(
      From input, ASTNode call, String alias, List<String> names, boolean outer) implements From {}

  /** {@code condition} is an expression, or the column list of {@code USING}. */
  public record Joined(From left, From right, @Nullable ASTNode condition, JoinType type)
      implements From {}

  /** A join as a script names it. */
  public enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI
  }

  /**
   * What one {@code SELECT} makes of the rows, and where it puts them.
   *
   * @param lateralView that of one branch of a multi-insert, which takes the query's rows as input
   * @param windows the specifications that its {@code WINDOW} clause names
   * @param at the whole of it
   */
  public record Select(
      @Nullable Destination destination,
      @Nullable LateralView lateralView,
      @Nullable ASTNode where,
      @Nullable GroupBy groupBy,
      @Nullable ASTNode having,
      Map<String, ASTNode> windows,
      @Nullable ASTNode qualify,
      boolean distinct,
      List<Item> items,
      @Nullable TransformClause script,
      Ordering ordering,
      @Nullable Limit limit,
      ASTNode at) {}

  /** An expression or a star. Only a table function takes more than one name. */
  public record Item(ASTNode value, List<String> names) {}

  /** {@code sets} holds the keys of each grouping set, and is empty in a plain clause. */
  public record GroupBy(List<ASTNode> keys, List<List<ASTNode>> sets) {}

  /** One item of an order. */
  public record OrderItem(ASTNode value, boolean descending, Nulls nulls) {
    public enum Nulls {
      FIRST,
      LAST,
      AS_SET
    }

    public boolean nullsFirst(Settings settings) {
      return nulls == Nulls.AS_SET
          ? descending == settings.flag(Setting.NULLS_LAST)
          : nulls == Nulls.FIRST;
    }
  }

  /** {@code DISTRIBUTE BY}, and {@code ORDER BY} or {@code SORT BY}. Both may be empty. */
  public record Ordering(List<ASTNode> distribution, List<OrderItem> order) {
    public List<ASTNode> values() {
      return Stream.concat(distribution.stream(), order.stream().map(OrderItem::value)).toList();
    }
  }

  /** The {@code USING} part of {@code TRANSFORM}. */
  public record TransformClause(
      String command, Settings input, Settings output, List<Column> columns) {}

  /** {@code LIMIT offset, rows}. */
  public record Limit(long offset, long rows) {}

  public List<Destination> destinations() {
    return selects.stream().map(Select::destination).filter(Objects::nonNull).toList();
  }

  /** The tables and views that it names, at any depth. */
  public Set<TableReference> tables() {
    Set<TableReference> tables = new LinkedHashSet<>();
    addTables(tables, Sets.newIdentityHashSet());
    return tables;
  }

  private void addTables(Set<TableReference> tables, Set<Query> seen) {
    if (seen.add(this)) {
      addTables(from, tables, seen);
      subqueries.values().forEach(query -> query.addTables(tables, seen));
    }
  }

  private static void addTables(From from, Set<TableReference> tables, Set<Query> seen) {
    if (from instanceof Table table) {
      tables.add(table.table);
    } else if (from instanceof Sampled sampled) {
      addTables(sampled.input, tables, seen);
    } else if (from instanceof Subquery subquery) {
      subquery.query.addTables(tables, seen);
    } else if (from instanceof SetOperation operation) {
      operation.branches.forEach(branch -> addTables(branch, tables, seen));
    } else if (from instanceof LateralView view) {
      addTables(view.input, tables, seen);
    } else if (from instanceof Joined join) {
      addTables(join.left, tables, seen);
      addTables(join.right, tables, seen);
    }
  }
}
