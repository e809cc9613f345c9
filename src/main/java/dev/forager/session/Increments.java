package dev.forager.session;

import dev.forager.error.UsageException;
import dev.forager.load.Bookmark;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.scan.Increment;
import dev.forager.scan.IncrementalPlan;
import dev.forager.scan.ScanPlan;
import dev.forager.scan.ScanPlanner;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which lines a load reads: all, or with {@code forager.incremental}, only new ones. */
final class Increments {
  private static final String NAME = Increment.KEY + ".name";

  /** What a load reads. Only an incremental one has a bookmark. */
  record Reading(ScanPlan scan, @Nullable Bookmark bookmark) {}

  private record Route(TableName source, TableName target, String key) {}

  private final Context context;

  /** The first insert that took each route in this script. */
  private final Map<Route, PlannedInsert> taken = new HashMap<>();

  Increments(Context context) {
    this.context = context;
  }

  /**
   * The inserts that can share a reading. The tables of a multi-insert commit one by one, so a kill
   * or a rival may have left them at different lines.
   */
  List<List<PlannedInsert>> groups(BoundQuery query, List<PlannedInsert> inserts, boolean onlyOne) {
    Optional<String> key = key(query);
    if (key.isEmpty() || inserts.size() < 2) {
      return inserts.isEmpty() ? List.of() : List.of(inserts);
    }
    check(query, inserts);
    Map<Optional<String>, List<PlannedInsert>> groups = new LinkedHashMap<>();
    for (PlannedInsert insert : inserts) {
      groups.computeIfAbsent(ledger(insert, key.get()), free -> new ArrayList<>()).add(insert);
    }
    if (onlyOne && groups.size() > 1) {
      throw refusal(
          "a detached multi-insert whose tables have got to different lines. Give each its own job");
    }
    return List.copyOf(groups.values());
  }

  /** Plans one of the {@link #groups}. A table that has moved on since refuses the commit. */
  Reading plan(BoundQuery query, List<PlannedInsert> inserts, int parallelism) {
    String key = key(query).orElse(null);
    if (key == null) {
      return new Reading(query.scan(context.configuration(), parallelism), null);
    }
    check(query, inserts);
    scanned(query).forEach(source -> claim(source, inserts, key));
    String ledger = ledger(inserts.get(0), key).orElse(null);
    IncrementalPlan plan =
        ScanPlanner.planIncrement(
            query.sources(),
            query.lookupSources(),
            context.settings(),
            context.configuration(),
            parallelism,
            ledger,
            Instant.now());
    return new Reading(plan.plan(), new Bookmark(key, ledger, plan.increment()));
  }

  /** The name of the load's checkpoint, if it is incremental. */
  private Optional<String> key(BoundQuery query) {
    return scanned(query).stream()
        .map(this::settingsOf)
        .filter(settings -> settings.flag(Increment.KEY, false))
        .findFirst()
        .map(settings -> "input:" + settings.text(NAME).orElse(""));
  }

  private static List<Source> scanned(BoundQuery query) {
    return IntStream.range(0, query.sources().size())
        .filter(number -> !query.lookupSources().contains(number))
        .mapToObj(query.sources()::get)
        .toList();
  }

  private Settings settingsOf(Source source) {
    return source.parts().isEmpty()
        ? context.settings()
        : context.settings().over(source.parts().get(0).descriptor().properties());
  }

  private static void check(BoundQuery query, List<PlannedInsert> inserts) {
    if (inserts.stream().anyMatch(insert -> insert.target().mode() == Target.Mode.OVERWRITE)) {
      throw refusal("OVERWRITE: the new lines would replace all the earlier ones. Use INSERT INTO");
    }
    if (query.needsOneTask()) {
      throw refusal("LIMIT or count(*): the lines left out would count as loaded");
    }
    if (inserts.stream().map(insert -> insert.target().name()).distinct().count()
        < inserts.size()) {
      throw refusal("one table twice in a multi-insert. Join the two parts with UNION ALL");
    }
  }

  /** The first of two different inserts over one route would leave nothing for the second. */
  private void claim(Source source, List<PlannedInsert> inserts, String key) {
    for (PlannedInsert insert : inserts) {
      Route route = new Route(source.name(), insert.target().name(), key);
      PlannedInsert first = taken.computeIfAbsent(route, free -> insert);
      if (!first.rows().equals(insert.rows())
          || !first.target().staticValues().equals(insert.target().staticValues())) {
        throw refusal(
            "the lines of %s that an earlier INSERT took into %s. SET %s to another name for each"
                .formatted(source.name(), insert.target().name(), NAME));
      }
    }
  }

  private Optional<String> ledger(PlannedInsert insert, String key) {
    return context.commits().checkpoint(insert.target(), key);
  }

  private static UsageException refusal(String what) {
    return new UsageException("An incremental load cannot take " + what + ".");
  }
}
