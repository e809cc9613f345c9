package dev.forager.sql.analyzer;

import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.TableReference;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.jspecify.annotations.Nullable;

/**
 * A query that holds only what Forager supports. Its expressions are still Hive's syntax trees.
 *
 * @param selects one, or one for each {@code INSERT} of a multi-insert
 */
public record Query(From from, List<Select> selects) {
  /** Where rows come from. */
  public sealed interface From {}

  record NoTable() implements From {}

  record Values(List<List<ASTNode>> rows, List<String> names, ASTNode at) implements From {}

  record Table(TableReference table, String alias) implements From {}

  record Subquery(Query query, String alias, List<String> names, ASTNode at) implements From {}

  record Union(List<Query> branches, String alias, ASTNode at) implements From {}

  record LateralView(From input, ASTNode call, String alias, List<String> names, boolean outer)
      implements From {}

  /** {@code condition} is an expression, or the column list of {@code USING}. */
  record Join(From left, From right, ASTNode condition, boolean outer) implements From {}

  /** What one {@code SELECT} makes of the rows, and where it puts them. */
  public record Select(
      @Nullable Destination destination,
      @Nullable ASTNode where,
      List<Item> items,
      @Nullable TransformClause script,
      @Nullable Limit limit,
      ASTNode at) {}

  /** An expression or a star. Only a table function takes more than one name. */
  public record Item(ASTNode value, List<String> names) {}

  /** The {@code USING} part of {@code TRANSFORM}. */
  public record TransformClause(
      String command, Settings input, Settings output, List<Column> columns) {}

  /** {@code LIMIT offset, rows}. */
  public record Limit(long offset, long rows) {}

  public List<Destination> destinations() {
    return selects.stream().map(Select::destination).filter(Objects::nonNull).toList();
  }
}
