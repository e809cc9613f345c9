package dev.forager.sql.insert;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Relation;
import dev.forager.plan.Target;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.analyzer.Shapes;
import dev.forager.sql.analyzer.TableSamples;
import java.util.List;
import java.util.stream.Stream;

/** Brings a load's rows into the order that a table's {@code SORTED BY} promises. */
public final class SortedBuckets {
  private SortedBuckets() {}

  /** Each bucket's rows meet in one task, and so make one sorted file. */
  public static Relation arrange(Relation rows, Target target, Functions functions) {
    Bucketing buckets = target.bucketing();
    if (buckets == null || buckets.sortedBy().isEmpty()) {
      return rows;
    }
    List<Syntax> keys = buckets.columns().stream().<Syntax>map(Syntax.Input::new).toList();
    Expression bucket =
        functions.typed(
            TableSamples.bucket(keys, buckets.count(), buckets.version()), rows.columns());
    List<Expression> partition =
        rows.columnValues().stream()
            .skip(target.descriptor().columns().size())
            .limit(target.dynamicKeys().size())
            .toList();
    return new Relation.Sort(
        rows,
        Stream.concat(partition.stream(), Stream.of(bucket)).toList(),
        buckets.sortedBy().stream()
            .map(by ->
                new SortKey(Shapes.column(rows, by.column()), by.descending(), by.nullsFirst()))
            .toList());
  }
}
