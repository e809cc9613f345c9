package dev.forager.source.incremental;

import static dev.forager.source.Scans.CONFIGURATION;
import static dev.forager.source.Scans.pieces;
import static dev.forager.source.Scans.run;
import static dev.forager.source.Scans.sent;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.Scans.Outcome;
import dev.forager.source.Scans.Rejected;
import dev.forager.source.file.Lister;
import dev.forager.source.incremental.ledger.HeldFile;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Incremental loads of one source, as a driver and its commit step make them. */
public final class Follower {
  public Source source;
  Settings settings = Settings.NONE;
  Lister lister = new Lister(CONFIGURATION);
  public Instant now = Instant.parse("2030-01-01T00:00:00Z");
  public int pieceBytes = 7;
  String home = "file:/warehouse/dst";

  /** Runs after a plan, and again before a commit. It kills the load by throwing. */
  Runnable betweenSteps = () -> {};

  String ledger;
  String formerHome;
  IncrementalPlan planned;
  Outcome outcome;
  final List<Rejected> keptRejects = new ArrayList<>();

  public Follower(Source source) {
    this.source = source;
  }

  IncrementalPlan plan() {
    return new IncrementPlanner(
            List.of(source),
            (number, files) -> files.list(number, source, settings),
            Set.of(),
            number -> Set.of(),
            settings,
            lister)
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
  public List<String> load() throws IOException {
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
