package dev.forager.scan;

import static dev.forager.scan.Scans.CONFIGURATION;
import static dev.forager.scan.Scans.pieces;
import static dev.forager.scan.Scans.run;
import static dev.forager.scan.Scans.sent;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.input.Lister;
import dev.forager.input.incremental.HeldFile;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.scan.Scans.Outcome;
import dev.forager.scan.Scans.Rejected;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Incremental loads of one source, as a driver and its commit step make them. */
final class Follower {
  Source source;
  Settings settings = Settings.NONE;
  Lister lister = new Lister(CONFIGURATION);
  Instant now = Instant.parse("2030-01-01T00:00:00Z");
  int pieceBytes = 7;
  String home = "file:/warehouse/dst";

  /** Runs after a plan, and again before a commit. It kills the load by throwing. */
  Runnable betweenSteps = () -> {};

  String ledger;
  String formerHome;
  IncrementalPlan planned;
  Outcome outcome;
  final List<Rejected> keptRejects = new ArrayList<>();

  Follower(Source source) {
    this.source = source;
  }

  IncrementalPlan plan() {
    return new IncrementPlanner(List.of(source), Set.of(), number -> Set.of(), settings, lister)
        .plan(
            new History(
                ledger,
                home,
                formerHome == null ? Map.of() : Map.of(source.name().toString(), formerHome),
                Set.of()),
            now,
            1);
  }

  /** The rows that one load commits. */
  @CanIgnoreReturnValue
  List<String> load() throws IOException {
    for (int tries = 0; tries < 3; tries++) {
      planned = plan();
      betweenSteps.run();
      outcome = run(source, settings, pieces(planned.plan(), pieceBytes));
      betweenSteps.run();
      Increment increment = sent(planned.increment());
      Optional<String> corrected = increment.correctedLedger(outcome.results());
      ledger = corrected.orElseGet(() -> increment.ledgerAfter(outcome.results()));
      formerHome = home;
      if (corrected.isEmpty()) {
        keptRejects.addAll(outcome.rejects());
        return outcome.rows();
      }
    }
    throw new AssertionError("The load keeps correcting its ledger:\n" + ledger);
  }

  /** One load with a setting, which the next no longer has. */
  @CanIgnoreReturnValue
  List<String> loadWith(String key, String value) throws IOException {
    Settings usual = settings;
    settings = usual.with(key, value);
    try {
      return load();
    } finally {
      settings = usual;
    }
  }

  List<String> notes() {
    return planned.increment().notes(outcome.results());
  }

  List<HeldFile> held() {
    return planned.increment().held(outcome.results());
  }
}
