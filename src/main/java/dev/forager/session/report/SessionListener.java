package dev.forager.session.report;

import dev.forager.beam.Progress;
import dev.forager.task.Outcome;
import java.time.Duration;

/** Hears what a session does, on the thread that runs it. */
public interface SessionListener {
  /** Something that the user should know. It is safe to print, and may have several lines. */
  void note(String text);

  /** Called a few times a second while a load runs. */
  void progress(Progress progress, long totalBytes, Duration elapsed);

  /** Called once for each load, also for one that failed. */
  void loaded(Outcome outcome, Duration elapsed);

  /** In a preview, called instead of {@link #loaded}. */
  void previewed(PreviewResult sample);
}
