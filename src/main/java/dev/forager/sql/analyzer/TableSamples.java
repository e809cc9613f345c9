package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;

import dev.forager.error.UsageException;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.query.SelectReader;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Binds {@code TABLESAMPLE}. */
public final class TableSamples {
  private TableSamples() {}

  static Scope of(Resolver rows, ASTNode sample, Optional<Bucketing> buckets) {
    if (sample.getType() == HiveParser.TOK_TABLEBUCKETSAMPLE) {
      rows.filter(rows.typed(inBucket(rows, sample, buckets)));
      return rows.scope();
    }
    ASTNode amount = child(sample, 1);
    switch (child(sample, 0).getType()) {
      case HiveParser.TOK_ROWCOUNT ->
          rows.advance(
              new Relation.Limit(rows.relation(), 0, SelectReader.wholeNumber(amount, "ROWS")));
      case HiveParser.TOK_PERCENT -> {
        double percent = Double.parseDouble(amount.getText());
        if (percent > 100) {
          throw new UsageException(
              HiveSyntax.position(amount), "Cannot sample more than 100 PERCENT.");
        }
        Syntax share = new Syntax.Node(HiveParser.NumberLiteral, percent / 100 + "D", List.of());
        rows.filter(rows.typed(Terms.operator("<", Terms.call("rand"), share)));
      }
      default ->
          throw new UsageException(
              HiveSyntax.position(amount),
              "Cannot sample by size. Give a number of ROWS, or a PERCENT.");
    }
    return rows.scope();
  }

  private static Syntax inBucket(Resolver rows, ASTNode sample, Optional<Bucketing> buckets) {
    long wanted = SelectReader.wholeNumber(child(sample, 0), "BUCKET");
    long count = SelectReader.wholeNumber(child(sample, 1), "OUT OF");
    List<Syntax> keys = children(sample).stream().skip(2).map(rows::resolve).toList();
    if (keys.isEmpty()) {
      keys =
          buckets.stream()
              .flatMap(own -> own.columns().stream())
              .<Syntax>map(Syntax.Input::new)
              .toList();
    }
    if (wanted < 1 || wanted > count || keys.isEmpty()) {
      throw new UsageException(
          HiveSyntax.position(sample),
          keys.isEmpty()
              ? "Cannot sample a bucket of a table that has none. Add ON and a column, or ON rand()."
              : "Cannot sample bucket %d out of %d: they are numbered from 1 to %2$d."
                  .formatted(wanted, count));
    }
    Syntax bucket = bucket(keys, count, buckets.map(Bucketing::version).orElse(2));
    return Terms.operator("=", bucket, Terms.bigint(wanted - 1).syntax());
  }

  /** The bucket that Hive gives these keys, counted from 0. */
  public static Syntax bucket(List<Syntax> keys, long count, int version) {
    Syntax hash = Terms.call(version == 1 ? "hash" : "murmur_hash", keys);
    return Terms.operator(
        "%",
        Terms.operator("&", hash, Terms.number(Integer.MAX_VALUE).syntax()),
        Terms.bigint(count).syntax());
  }
}
