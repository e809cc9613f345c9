package dev.forager.task;

import dev.forager.error.Printable;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Source;
import dev.forager.source.account.RejectLimit;
import dev.forager.sql.optimizer.Relations;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Holds the rows that a target's format cannot take to the limit for rejects. */
final class UnwritableLimit {
  private UnwritableLimit() {}

  /**
   * Why no insert of the load may commit. Unwritable rows are set against the insert's own rows,
   * which a filter may have made few, and with the rejects, against the lines.
   */
  static Optional<String> refusal(Load load, Staged staged, LineCounts lines) {
    Set<Integer> lookups = Relations.lookupSources(load.query().outputs());
    List<Source> sources = load.query().sources();
    RejectLimit limit =
        IntStream.range(0, sources.size())
            .filter(source -> !lookups.contains(source))
            .mapToObj(source -> RejectLimit.of(sources.get(source), load.settings()))
            .findFirst()
            .orElseGet(() -> RejectLimit.of(load.settings()));
    return IntStream.range(0, load.inserts().size())
        .mapToObj(staged::rows)
        .filter(rows -> rows.unwritable() > 0)
        .flatMap(rows -> broken(limit, rows, lines).map(rule -> message(load, rows, rule)).stream())
        .findFirst();
  }

  private static Optional<String> broken(RejectLimit limit, Staged.Rows rows, LineCounts lines) {
    long good = Math.max(rows.written(), lines.parsed() - rows.unwritable());
    return limit
        .brokenBy(new LineCounts(0, rows.unwritable(), rows.written()))
        .or(() ->
            limit
                .brokenBy(new LineCounts(0, lines.rejected() + rows.unwritable(), good))
                .map(rule -> rule + " with the rejected lines"));
  }

  private static String message(Load load, Staged.Rows rows, String rule) {
    return String.format(
        Locale.ROOT,
        "Cannot load %s: its format cannot hold %,d of %,d rows, which is %s. %s\nOne reason: %s",
        load.inserts().get(rows.insert()).target().name(),
        rows.unwritable(),
        rows.unwritable() + rows.written(),
        rule,
        RejectLimit.remedy(),
        Printable.of(rows.whyUnwritable()));
  }
}
