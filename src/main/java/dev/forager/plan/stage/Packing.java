package dev.forager.plan.stage;

import dev.forager.plan.Column;
import dev.forager.plan.Join;
import dev.forager.plan.expression.SortKey;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * How rows become bytes that sort as the rows should.
 *
 * @param groupKeys how many of the first keys make a group, whose rows must meet in one task
 * @param carried the positions of the columns that a later stage needs
 */
public record Packing(
    List<Column> columns, List<SortKey> keys, int groupKeys, List<Integer> carried)
    implements Serializable {
  /** Rows in groups, and in some order within each. */
  public static Packing of(List<Column> columns, List<SortKey> group, List<SortKey> order) {
    return new Packing(
        columns, Stream.concat(group.stream(), order.stream()).toList(), group.size(), List.of());
  }

  /** The left rows of a join. */
  public static Packing leftOf(Join join) {
    List<SortKey> keys = join.keys().stream().map(key -> SortKey.ascending(key.left())).toList();
    return of(join.left().columns(), keys, List.of());
  }

  /** Where a NULL matches nothing, the right side spells it as the left does not. */
  public static Packing rightOf(Join join) {
    List<SortKey> keys =
        join.keys().stream()
            .map(key -> new SortKey(key.right(), false, !key.matchesNull()))
            .toList();
    return of(join.right().columns(), keys, List.of());
  }

  public Packing carrying(Collection<Integer> needed) {
    return new Packing(columns, keys, groupKeys, needed.stream().sorted().toList());
  }
}
