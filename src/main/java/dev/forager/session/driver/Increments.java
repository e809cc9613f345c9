package dev.forager.session.driver;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.forager.beam.LoadRunner;
import dev.forager.error.UsageException;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.source.account.SourceSettings;
import dev.forager.source.file.Lister;
import dev.forager.source.incremental.History;
import dev.forager.source.incremental.Increment;
import dev.forager.source.incremental.IncrementPlanner;
import dev.forager.source.incremental.IncrementalPlan;
import dev.forager.sql.optimizer.LineFilters;
import dev.forager.sql.optimizer.PartialResults;
import dev.forager.table.Checkpoint;
import dev.forager.table.WarehouseTable;
import dev.forager.task.Bookmark;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which lines a load reads: all, or with {@code forager.incremental}, only new ones. */
final class Increments {
  /** What a load reads. Only an incremental one has a bookmark. */
  record Input(PlannedQuery plan, @Nullable Bookmark bookmark) {}

  private record Route(TableName source, TableName target, String key) {}

  private final SessionSettings settings;
  private final SessionTables tables;

  /** The first insert that took each route in this script. */
  private final Map<Route, PlannedInsert> taken = new HashMap<>();

  Increments(SessionSettings settings, SessionTables tables) {
    this.settings = settings;
    this.tables = tables;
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

  /**
   * Plans one of a statement's {@link #groups}. A table that has moved on since refuses the commit.
   */
  Input plan(
      BoundQuery statement, BoundQuery query, List<PlannedInsert> inserts, LoadRunner runner) {
    int parallelism = runner.parallelism();
    String key = key(query).orElse(null);
    if (key == null) {
      checkNoneIsOnlyLookedUp(query, inserts);
      return new Input(
          query.plan(settings.configuration(), parallelism, BoundQuery.Delivery.BY_TASK), null);
    }
    check(query, inserts);
    scanned(query).forEach(source -> claim(source, inserts, key));
    PlannedInsert first = inserts.get(0);
    List<Checkpoint> terms =
        inserts.stream().map(insert -> terms(statement, query, insert, key)).toList();
    String ledger = ledger(first, key).orElse(null);
    String former = terms.get(0).expected();
    History history =
        new History(
            ledger,
            first.target().descriptor().location(),
            former == null ? Map.of() : LoadTerms.read(former).homes(),
            taken.keySet().stream()
                .filter(
                    route -> route.target.equals(first.target().name()) && route.key.equals(key))
                .map(route -> route.source.toString())
                .collect(Collectors.toSet()));
    IncrementalPlan plan =
        new IncrementPlanner(
                query.sources(),
                query::splits,
                query.lookupSources(),
                query.columnsRead()::get,
                settings.all(),
                new Lister(settings.configuration()))
            .plan(history, Instant.now(), parallelism);
    return new Input(
        query.reading(plan.plan(), BoundQuery.Delivery.BY_TASK),
        new Bookmark(key, ledger, plan.increment(), terms, runner.isDetached()));
  }

  /** A log on the right of a join would be appended whole by each run. */
  private void checkNoneIsOnlyLookedUp(BoundQuery query, List<PlannedInsert> inserts) {
    boolean appends =
        inserts.stream()
            .anyMatch(
                insert -> insert.target().mode() == Target.Mode.APPEND && !insert.createsTable());
    for (int number : query.lookupSources()) {
      Source source = query.sources().get(number);
      if (appends
          && !scanned(query).isEmpty()
          && SourceSettings.isIncremental(source, settings.all())) {
        throw refusal(
            "%1$s as a lookup table: each run would take all of its lines. Name it first in FROM. To look it up whole, SET %2$s=false for this statement"
                .formatted(source.name(), Setting.INCREMENTAL));
      }
    }
  }

  /** Which of the joined tables is the log, for a first load and one that finds nothing new. */
  static Optional<String> roles(BoundQuery query, Input input) {
    Set<Integer> lookedUp = query.lookupSources();
    boolean findsLines =
        input.plan().tasks().stream()
            .flatMap(task -> task.splits().stream())
            .anyMatch(split -> !lookedUp.contains(split.source()));
    Bookmark bookmark = input.bookmark();
    List<TableName> lookups =
        lookedUp.stream()
            .sorted()
            .map(number -> query.sources().get(number).name())
            .distinct()
            .toList();
    return bookmark == null || (bookmark.ledger() != null && findsLines) || lookups.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Runs of this load take the new lines of %s, and only look up %s."
                .formatted(
                    Joiner.on(", ").join(Lists.transform(scanned(query), Source::name)),
                    Joiner.on(", ").join(lookups)));
  }

  /** Refuses a filter that wants lines which earlier loads dropped, and so used up. */
  private Checkpoint terms(
      BoundQuery statement, BoundQuery query, PlannedInsert insert, String ledgerKey) {
    String key = "terms:" + ledgerKey;
    String home = insert.target().descriptor().location();
    Optional<String> stored = insert.table().checkpoint(key);
    LoadTerms before = stored.map(LoadTerms::read).orElse(LoadTerms.NONE);
    Set<LineFilters.Way> ways =
        LineFilters.of(insert.rows(), statement.logicalPlan(), statement.environment());
    Optional<String> widened = before.widenedBy(ways);
    if (widened.isPresent() && !settings.all().flag(Setting.INCREMENTAL_CONTINUE)) {
      throw new UsageException(
          String.format(
              "Cannot load %s into %s incrementally: the filter, or a variable or date in it, is not"
                  + " that of the last load, and the lines that it dropped count as loaded. %s",
              widened.get(),
              insert.target().name(),
              Increment.remedies("to use the new filter on new lines only")));
    }
    Set<String> located =
        scanned(query).stream()
            .filter(source -> !source.parts().isEmpty())
            .map(source -> source.name().toString())
            .collect(Collectors.toSet());
    return new Checkpoint(key, stored.orElse(null), before.next(home, ways, located).text());
  }

  /** The name of the load's checkpoint, if it is incremental. */
  private Optional<String> key(BoundQuery query) {
    return scanned(query).stream()
        .map(source -> SourceSettings.of(source, settings.all()))
        .filter(own -> own.flag(Setting.INCREMENTAL))
        .findFirst()
        .map(own -> "input:" + own.text(Setting.INCREMENTAL_NAME).orElse(""));
  }

  private static List<Source> scanned(BoundQuery query) {
    return IntStream.range(0, query.sources().size())
        .filter(number -> !query.lookupSources().contains(number))
        .mapToObj(query.sources()::get)
        .toList();
  }

  private void check(BoundQuery query, List<PlannedInsert> inserts) {
    if (inserts.stream().anyMatch(this::forgetsItsLedger)) {
      throw refusal(
          "a temporary table as its target: that forgets what it loaded, so each run would take every line. SET "
              + Setting.INCREMENTAL
              + "=false for this statement, or store the table");
    }
    if (inserts.stream().anyMatch(insert -> insert.target().mode() == Target.Mode.OVERWRITE)) {
      throw refusal("OVERWRITE: the new lines would replace all the earlier ones. Use INSERT INTO");
    }
    for (Relation output : query.outputs()) {
      PartialResults.fault(output)
          .ifPresent(fault -> {
            throw refusal(fault);
          });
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
                .formatted(source.name(), insert.target().name(), Setting.INCREMENTAL_NAME.key()));
      }
    }
  }

  private boolean forgetsItsLedger(PlannedInsert insert) {
    return insert.target().temporary()
        && tables.find(insert.target().name()).filter(WarehouseTable::ownsFiles).isPresent();
  }

  private static Optional<String> ledger(PlannedInsert insert, String key) {
    return insert.table().checkpoint(key);
  }

  private static UsageException refusal(String what) {
    return new UsageException("An incremental load cannot take " + what + ".");
  }
}
