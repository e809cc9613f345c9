package dev.forager.sql.optimizer;

import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Facts about relations that loads depend on. */
public final class Relations {
  private Relations() {}

  /**
   * The sources that only enrich or filter the rows of others, as the right side of a join does.
   */
  public static Set<Integer> lookupSources(List<Relation> relations) {
    Set<Integer> lookups = new HashSet<>(scanned(relations.stream().flatMap(Relation::tree)));
    lookups.removeAll(scanned(relations.stream().flatMap(Relations::mainWay)));
    return Set.copyOf(lookups);
  }

  private static Set<Integer> scanned(Stream<Relation> relations) {
    return relations
        .filter(Relation.Scan.class::isInstance)
        .map(scan -> ((Relation.Scan) scan).source())
        .collect(Collectors.toSet());
  }

  /** The relation and all below it, without what its joins look up. */
  static Stream<Relation> mainWay(Relation relation) {
    return relation.tree(each ->
        each instanceof Join join && join.kind() != Join.Kind.FULL
            ? List.of(join.left())
            : each.inputs());
  }

  /** Whether the rows come in an order that the script asks for. */
  public static boolean isSorted(Relation relation) {
    return top(relation) instanceof Relation.Sort sort && !sort.order().isEmpty();
  }

  /** The first relation, from this one down, that does not just pass rows on in their order. */
  public static Relation top(Relation relation) {
    boolean keepsOrder =
        relation instanceof Relation.Project
            || relation instanceof Relation.Filter
            || relation instanceof Relation.Limit
            || relation instanceof Relation.Generate
            || relation instanceof Relation.Transform;
    return keepsOrder ? top(relation.inputs().get(0)) : relation;
  }

  /** Whether some relation in it needs more than one row at a time. */
  static boolean combinesRows(Relation relation) {
    return relation
        .tree()
        .anyMatch(each ->
            each instanceof Join
                || each instanceof Relation.Aggregate
                || each instanceof Relation.Window
                || each instanceof Relation.Sort);
  }
}
