package dev.forager.sql.stage;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.forager.plan.Relation;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Groups the ways from origins to sinks into stages. An origin feeds all its sinks in one stage, so
 * that a source is read once, unless one of them needs a lookup that another helps to make.
 */
final class StageScheduler {
  /** An output, or else an exchange, and the rows that it takes. */
  private static final class Sink {
    final boolean isOutput;
    final int target;
    final Relation rows;

    Sink(boolean isOutput, int target, Relation rows) {
      this.isOutput = isOutput;
      this.target = target;
      this.rows = rows;
    }
  }

  /** The way from one origin to one sink, and the exchanges that must be complete before it. */
  private static final class Leg {
    final Relation origin;
    final Sink sink;
    final Set<Integer> needs;
    final boolean hasLimit;

    Leg(Relation origin, Sink sink, Set<Integer> needs, boolean hasLimit) {
      this.origin = origin;
      this.sink = sink;
      this.needs = needs;
      this.hasLimit = hasLimit;
    }

    boolean scans() {
      return origin instanceof Relation.Scan || origin instanceof Relation.Values;
    }
  }

  private final List<Exchange> exchanges;
  private final StageOrigins origins;
  private final List<Leg> waiting = new ArrayList<>();

  /** The exchanges that are broadcast, and all from which those are made. */
  private final Set<Integer> forLookups = new HashSet<>();

  StageScheduler(List<Exchange> exchanges, List<Relation> senders, List<Relation> outputs) {
    this.exchanges = exchanges;
    this.origins = new StageOrigins(exchanges);
    for (int number = 0; number < senders.size(); number++) {
      addLegs(new Sink(false, number, senders.get(number)));
    }
    for (int number = 0; number < outputs.size(); number++) {
      addLegs(new Sink(true, number, outputs.get(number)));
    }
    for (int number = senders.size() - 1; number >= 0; number--) {
      if (exchanges.get(number).isBroadcast() || forLookups.contains(number)) {
        forLookups.add(number);
        forLookups.addAll(received(senders.get(number)));
      }
    }
  }

  private void addLegs(Sink sink) {
    for (Relation origin : origins.of(sink.rows)) {
      Relation way = origins.restrict(List.of(sink.rows), identities(Stream.of(origin))).get(0);
      Set<Integer> needs = new TreeSet<>(received(way));
      if (!sink.isOutput && exchanges.get(sink.target).route() instanceof Exchange.ByRange ranges) {
        needs.add(ranges.sample());
      }
      waiting.add(
          new Leg(origin, sink, needs, way.tree().anyMatch(Relation.Limit.class::isInstance)));
    }
  }

  private static List<Integer> received(Relation rows) {
    return rows.tree()
        .filter(Relation.Received.class::isInstance)
        .map(each -> ((Relation.Received) each).exchange())
        .toList();
  }

  private static Set<Relation> identities(Stream<Relation> relations) {
    return relations.collect(Collectors.toCollection(Sets::newIdentityHashSet));
  }

  List<Stage> stages() {
    List<Stage> stages = new ArrayList<>();
    while (!waiting.isEmpty()) {
      List<Leg> legs = next();
      waiting.removeAll(new HashSet<>(legs));
      stages.add(stage(legs));
    }
    return stages;
  }

  private List<Leg> next() {
    Set<Integer> open =
        waiting.stream()
            .filter(leg -> !leg.sink.isOutput)
            .map(leg -> leg.sink.target)
            .collect(Collectors.toSet());
    Predicate<Leg> isReady = leg -> Collections.disjoint(leg.needs, open);
    Set<Relation> blocked =
        identities(waiting.stream().filter(isReady.negate()).map(leg -> leg.origin));
    List<Leg> free = waiting.stream().filter(leg -> !blocked.contains(leg.origin)).toList();
    if (free.isEmpty()) {
      return ofFirstOrigin(
          waiting.stream()
              .filter(isReady)
              .filter(leg -> !leg.sink.isOutput && forLookups.contains(leg.sink.target))
              .toList());
    }
    // Sources are read side by side, apart from those that one task must read for a limit.
    Set<Relation> alone =
        identities(
            free.stream().filter(leg -> !leg.scans() || leg.hasLimit).map(leg -> leg.origin));
    return alone.contains(free.get(0).origin)
        ? ofFirstOrigin(free)
        : free.stream().filter(leg -> !alone.contains(leg.origin)).toList();
  }

  private static List<Leg> ofFirstOrigin(List<Leg> legs) {
    Set<Relation> first = identities(Stream.of(legs.get(0).origin));
    return legs.stream().filter(leg -> first.contains(leg.origin)).toList();
  }

  private Stage stage(List<Leg> legs) {
    List<Sink> sinks = legs.stream().map(leg -> leg.sink).distinct().toList();
    List<Relation> rows =
        origins.restrict(
            Lists.transform(sinks, sink -> sink.rows),
            identities(legs.stream().map(leg -> leg.origin)));
    List<Stage.Feed> sends = new ArrayList<>();
    List<Stage.Feed> outputs = new ArrayList<>();
    for (int i = 0; i < sinks.size(); i++) {
      (sinks.get(i).isOutput ? outputs : sends)
          .add(new Stage.Feed(sinks.get(i).target, rows.get(i)));
    }
    List<Integer> needs =
        legs.stream().flatMap(leg -> leg.needs.stream()).distinct().sorted().toList();
    return new Stage(
        legs.stream()
            .map(leg -> leg.origin)
            .filter(Relation.Scan.class::isInstance)
            .map(scan -> ((Relation.Scan) scan).source())
            .collect(Collectors.toSet()),
        needs.stream().filter(number -> !exchanges.get(number).isBroadcast()).toList(),
        needs.stream().filter(number -> exchanges.get(number).isBroadcast()).toList(),
        sends,
        outputs,
        legs.stream().anyMatch(leg -> leg.hasLimit));
  }
}
