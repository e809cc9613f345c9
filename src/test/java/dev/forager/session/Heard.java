package dev.forager.session;

import dev.forager.beam.Progress;
import dev.forager.session.report.PreviewResult;
import dev.forager.session.report.SessionListener;
import dev.forager.task.Outcome;
import java.time.Duration;
import java.util.List;

/** Keeps the outcome of each load. */
record Heard(List<Outcome> outcomes) implements SessionListener {
  @Override
  public void note(String text) {}

  @Override
  public void progress(Progress progress, long totalBytes, Duration elapsed) {}

  @Override
  public void loaded(Outcome outcome, Duration elapsed) {
    outcomes.add(outcome);
  }

  @Override
  public void previewed(PreviewResult sample) {}
}
