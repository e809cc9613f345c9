package dev.forager.sql.insert;

import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Target;
import dev.forager.plan.expression.Expression;
import dev.forager.storage.PartitionNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes one insert of several branches that write one table. Committed one after the other, an
 * overwrite would erase the rows of its sibling.
 */
public final class SharedTarget {
  private SharedTarget() {}

  /** Whether the two may write the same partition. */
  public static boolean overlap(Target one, Target other) {
    return one.name().equals(other.name())
        && sharedValues(one.staticValues(), other.staticValues())
            == Math.min(one.staticValues().size(), other.staticValues().size());
  }

  /** The target for all these. The keys on whose values they do not agree become dynamic. */
  public static Target of(List<Target> branches) {
    Target first = branches.get(0);
    int shared =
        branches.stream()
            .mapToInt(branch -> sharedValues(first.staticValues(), branch.staticValues()))
            .min()
            .orElseThrow();
    boolean overwrites =
        branches.stream().anyMatch(branch -> branch.mode() == Target.Mode.OVERWRITE);
    return new Target(
        first.name(),
        first.descriptor(),
        first.partitionKeys(),
        first.staticValues().subList(0, shared),
        overwrites ? Target.Mode.OVERWRITE : Target.Mode.APPEND,
        first.temporary(),
        first.bucketing(),
        branches.stream()
            .map(branch -> new Target.Branch(branch.staticValues(), branch.mode()))
            .toList());
  }

  /** Rows that fit their own branch's target, as the shared one wants them. */
  public static Relation conform(Relation rows, Target branch, Target shared) {
    List<Column> columns = new ArrayList<>(shared.descriptor().columns());
    List<Expression> values = new ArrayList<>(rows.columnValues());
    values.addAll(
        columns.size(),
        IntStream.range(shared.staticValues().size(), branch.staticValues().size())
            .mapToObj(
                key -> constant(branch.staticValues().get(key), branch.partitionKeys().get(key)))
            .toList());
    columns.addAll(shared.dynamicKeys());
    if (shared.marksOverwrites()) {
      columns.add(new Column("(overwrites)", "boolean"));
      values.add(
          branch.mode() == Target.Mode.OVERWRITE
              ? Expression.Literal.TRUE
              : Expression.Literal.FALSE);
    }
    return new Relation.Project(rows, values, columns);
  }

  private static Expression constant(String value, Column key) {
    return new Expression.Convert(
        value.equals(PartitionNames.DEFAULT_VALUE)
            ? Expression.Literal.NULL
            : Expression.Literal.of(value),
        key.type());
  }

  private static int sharedValues(List<String> one, List<String> other) {
    int shared = 0;
    while (shared < one.size()
        && shared < other.size()
        && one.get(shared).equals(other.get(shared))) {
      shared++;
    }
    return shared;
  }
}
