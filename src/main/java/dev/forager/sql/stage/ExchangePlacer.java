package dev.forager.sql.stage;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.math.LongMath;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Exchange.PlainRows;
import dev.forager.plan.stage.Packing;
import dev.forager.sql.optimizer.Relations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Puts an exchange below each relation that needs its rows together, in order, or in every task.
 */
final class ExchangePlacer {
  final List<Exchange> exchanges = new ArrayList<>();

  /** For each exchange, the rows that go into it. */
  final List<Relation> senders = new ArrayList<>();

  private final Sizes sizes;
  private final IdentityHashMap<Relation, Relation> placed = new IdentityHashMap<>();
  private final Map<Integer, Relation> scans = new HashMap<>();

  /** The relations whose rows reach an output with no exchange on the way. */
  private final Set<Relation> last = Sets.newIdentityHashSet();

  private final boolean writesInParallel;

  ExchangePlacer(List<Relation> outputs, Sizes sizes, boolean writesInParallel) {
    this.sizes = sizes;
    this.writesInParallel = writesInParallel;
    for (Relation output : outputs) {
      Relation top = Relations.top(output);
      for (Relation at = output; last.add(at) && !last.contains(top); ) {
        at = at.inputs().get(0);
      }
    }
  }

  Relation place(Relation relation) {
    Relation result = placed.get(relation);
    if (result == null) {
      result = placeBelow(relation);
      placed.put(relation, result);
    }
    return result;
  }

  private Relation placeBelow(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      return scans.computeIfAbsent(scan.source(), source -> scan);
    }
    if (relation instanceof Join join) {
      return join(join);
    }
    if (relation instanceof Relation.Aggregate groups) {
      return aggregate(groups);
    }
    if (relation instanceof Relation.Window window) {
      Packing packing = packing(window.input(), window.partition(), window.order());
      return window.withInputs(
          List.of(byGroup(window.input(), packing, PlainRows.ALL, sizes.of(window))));
    }
    if (relation instanceof Relation.Sort sort) {
      return sort(sort);
    }
    if (relation instanceof Relation.Limit limit) {
      return limit(limit);
    }
    return relation.withInputs(relation.inputs().stream().map(this::place).toList());
  }

  private Relation aggregate(Relation.Aggregate groups) {
    int shared = groups.keys().size();
    if (groups.input() instanceof Relation.Aggregate finer
        && shared > 0
        && shared < finer.keys().size()
        && groups.keys().equals(finer.columnValues().subList(0, shared))
        && !placed.containsKey(finer)) {
      List<SortKey> rest = finer.keys().stream().skip(shared).map(SortKey::ascending).toList();
      Packing packing = packing(finer.input(), finer.keys().subList(0, shared), rest);
      long bytes = sizes.of(finer);
      int tasks = sizes.tasks(bytes);
      Exchange near =
          new Exchange(
              packing,
              new Exchange.PartialTotals(finer.calls()),
              new Exchange.NearGroup(Math.min(tasks, sizes.parallelism())),
              sizes.partitions(bytes, tasks),
              tasks);
      placed.put(finer, finer.withInputs(List.of(through(finer.input(), near))));
    }
    Packing packing = packing(groups.input(), groups.keys(), List.of());
    return groups.withInputs(
        List.of(
            byGroup(
                groups.input(),
                packing,
                new Exchange.PartialTotals(groups.calls()),
                sizes.of(groups))));
  }

  private Relation join(Join join) {
    boolean isKeyless = join.keys().isEmpty();
    if (join.kind() != Join.Kind.FULL && !sharesVolatileRows(join)) {
      boolean holdsRight = sizes.isWorthHolding(join.right(), join.left());
      if (join.kind() == Join.Kind.INNER
          && !holdsRight
          && sizes.of(join.left()) < sizes.of(join.right())
          && (isKeyless || sizes.isWorthHolding(join.left(), join.right()))) {
        return join.swapped(Join.Kind.INNER, swapped -> withLookup((Join) swapped));
      }
      if (holdsRight || isKeyless) {
        return withLookup(join);
      }
    }
    long bytes = LongMath.saturatedAdd(sizes.of(join.left()), sizes.of(join.right()));
    return join.withInputs(
        List.of(
            byGroup(join.left(), Packing.leftOf(join), PlainRows.ALL, bytes),
            byGroup(join.right(), Packing.rightOf(join), PlainRows.ALL, bytes)));
  }

  /** Rows that a lookup and its join both need are computed twice, and must come out the same. */
  private static boolean sharesVolatileRows(Join join) {
    Set<Relation> left =
        join.left().tree().collect(Collectors.toCollection(Sets::newIdentityHashSet));
    return join.right().tree().anyMatch(each -> left.contains(each) && !each.isDeterministic());
  }

  private Relation withLookup(Join join) {
    Exchange whole =
        new Exchange(Packing.rightOf(join), PlainRows.ALL, new Exchange.Broadcast(), 1, 1);
    return join.withInputs(List.of(place(join.left()), through(join.right(), whole)));
  }

  private Relation sort(Relation.Sort sort) {
    Relation rows = sort.input();
    long bytes = sizes.of(rows);
    if (sort.order().isEmpty()) {
      return byGroup(rows, packing(rows, sort.distribution(), List.of()), PlainRows.ALL, bytes);
    }
    Packing packing = packing(rows, List.of(), sort.order());
    int tasks = sizes.tasks(bytes);
    if (!sort.distribution().isEmpty()) {
      // Each task's rows must be in order as a whole, so it has one partition.
      return through(
          rows,
          new Exchange(
              packing, PlainRows.ALL, new Exchange.ByValues(sort.distribution()), tasks, tasks));
    }
    // The sample's rows are computed twice, which no script should notice.
    if (tasks == 1
        || !writesInParallel
        || !last.contains(sort)
        || rows.tree().anyMatch(Relation.Transform.class::isInstance)
        || last.stream()
            .anyMatch(
                each -> each instanceof Relation.Limit || each instanceof Relation.Transform)) {
      return gathered(rows, packing, PlainRows.ALL);
    }
    int sample =
        through(
                rows,
                new Exchange(packing, new Exchange.KeySample(), new Exchange.Broadcast(), 1, 1))
            .exchange();
    return through(
        rows,
        new Exchange(
            packing,
            PlainRows.ALL,
            new Exchange.ByRange(sample),
            sizes.partitions(bytes, tasks),
            tasks));
  }

  private Relation limit(Relation.Limit limit) {
    PlainRows first = new PlainRows(LongMath.saturatedAdd(limit.offset(), limit.rows()));
    if (limit.input() instanceof Relation.Sort sort && sort.distribution().isEmpty()) {
      return limit.withInputs(
          List.of(gathered(sort.input(), packing(sort.input(), List.of(), sort.order()), first)));
    }
    // A last limit on one source lets a single task read no further than it must.
    Relation rows = limit.input();
    boolean readsOneSource = last.contains(limit) && Relations.top(rows) instanceof Relation.Leaf;
    return limit.withInputs(
        List.of(
            readsOneSource
                ? place(rows)
                : gathered(rows, packing(rows, List.of(), List.of()), first)));
  }

  private static Packing packing(Relation rows, List<Expression> group, List<SortKey> order) {
    return Packing.of(rows.columns(), Lists.transform(group, SortKey::ascending), order);
  }

  private Relation byGroup(Relation rows, Packing packing, Exchange.Content content, long bytes) {
    if (packing.groupKeys() == 0) {
      return gathered(rows, packing, content);
    }
    int tasks = sizes.tasks(bytes);
    return through(
        rows,
        new Exchange(
            packing, content, new Exchange.ByGroup(), sizes.partitions(bytes, tasks), tasks));
  }

  private Relation gathered(Relation rows, Packing packing, Exchange.Content content) {
    return through(rows, new Exchange(packing, content, new Exchange.ByGroup(), 1, 1));
  }

  private Relation.Received through(Relation rows, Exchange exchange) {
    Relation sender = place(rows);
    senders.add(sender);
    exchanges.add(exchange);
    return new Relation.Received(exchanges.size() - 1, rows.columns());
  }
}
