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
import java.util.HashMap;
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

  Reading plan(BoundQuery query, List<PlannedInsert> inserts, int parallelism) {
    List<Source> sources =
        IntStream.range(0, query.sources().size())
            .filter(number -> !query.lookupSources().contains(number))
            .mapToObj(query.sources()::get)
            .toList();
    Optional<Settings> incremental =
        sources.stream()
            .map(this::settingsOf)
            .filter(settings -> settings.flag(Increment.KEY, false))
            .findFirst();
    if (incremental.isEmpty()) {
      return new Reading(query.scan(context.configuration(), parallelism), null);
    }
    String key = "input:" + incremental.get().text(NAME).orElse("");
    check(query, inserts);
    sources.forEach(source -> claim(source, inserts, key));
    String ledger = ledger(inserts, key);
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

  private @Nullable String ledger(List<PlannedInsert> inserts, String key) {
    List<Optional<String>> ledgers =
        inserts.stream()
            .map(insert -> context.commits().checkpoint(insert.target(), key))
            .distinct()
            .toList();
    if (ledgers.size() > 1) {
      throw refusal(
          "a multi-insert whose tables have got to different lines. Give each its own INSERT");
    }
    return ledgers.get(0).orElse(null);
  }

  private static UsageException refusal(String what) {
    return new UsageException("An incremental load cannot take " + what + ".");
  }
}
