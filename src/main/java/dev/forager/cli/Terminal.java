package dev.forager.cli;

import com.google.errorprone.annotations.FormatMethod;
import dev.forager.beam.Progress;
import dev.forager.error.Printable;
import dev.forager.plan.Column;
import dev.forager.plan.LineCounts;
import dev.forager.session.report.PreviewResult;
import dev.forager.session.report.ScanNotes;
import dev.forager.session.report.SessionListener;
import dev.forager.source.account.Reject;
import dev.forager.table.Replaced;
import dev.forager.task.InsertResult;
import dev.forager.task.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Tells the user what a session does. */
final class Terminal implements SessionListener {
  private static final int PARTITIONS_NAMED = 3;

  private final Streams streams;
  private final ProgressLine progressLine;
  private final Report report;

  Terminal(Streams streams, ProgressLine progressLine, Report report) {
    this.streams = streams;
    this.progressLine = progressLine;
    this.report = report;
  }

  @Override
  public void note(String text) {
    text.lines().map(Printable::of).forEach(streams.err()::println);
  }

  @Override
  public void progress(Progress progress, long totalBytes, Duration elapsed) {
    progressLine.show(progress, totalBytes, elapsed);
  }

  /** Takes away the bar of a load that ends without an outcome. */
  void endProgress() {
    progressLine.clear();
  }

  @Override
  public void loaded(Outcome outcome, Duration elapsed) {
    progressLine.clear();
    report.add(outcome, elapsed);
    outcome.inserts().forEach(insert -> summarize(insert, outcome.hasRejects(), elapsed));
    outcome.notes().forEach(this::detail);
    ScanNotes.ofUnfinished(outcome.unfinished()).forEach(this::detail);
    ScanNotes.ofHeld(outcome.held()).forEach(this::detail);
  }

  private void summarize(InsertResult insert, boolean keptRejects, Duration elapsed) {
    boolean hasRejects = keptRejects || insert.error() == null;
    String rows = count(insert.written(), "row") + partitions(insert.partitions());
    String what =
        switch (insert.status()) {
          case COMMITTED -> format("wrote %s (%.1f s)", rows, elapsed.toMillis() / 1000.0);
          case ALREADY_COMMITTED -> "skipped, since an earlier try of this run loaded it";
          case LAUNCHED -> "launched; the job commits by itself";
          case OVERTAKEN, FAILED -> "failed";
        };
    note(insert.table() + ": " + what);
    if (insert.lines().lines() > 0) {
      detail(account(insert.lines()));
    }
    if (insert.replaced().files() > 0) {
      detail(account(insert.replaced()));
    }
    if (hasRejects && insert.unwritable() > 0) {
      detail(
          count(insert.unwritable(), "row")
              + " would not read back the same from the table's format. The rejects say why.");
    }
    if (hasRejects && insert.lines().rejected() + insert.unwritable() > 0) {
      detail(
          format(
              "Rejects: SELECT * FROM %s WHERE load_id = '%s'",
              insert.rejectsTable(), insert.loadId()));
    }
  }

  @Override
  public void previewed(PreviewResult sample) {
    for (PreviewResult.Rows rows : sample.targets()) {
      streams.print(
          format("%s would get %s from the sample:%n", rows.table(), count(rows.written(), "row"))
              + TextTable.of(rows.columns().stream().map(Column::name).toList(), rows.first())
              + "\n");
      if (rows.unwritable() > 0) {
        note(
            count(rows.unwritable(), "more row")
                + " would not read back the same from the table's format.");
      }
    }
    List<Reject> rejects = sample.scan().samples();
    if (!rejects.isEmpty()) {
      streams.print(
          "Rejects:\n"
              + TextTable.of(
                  List.of("place", "reason", "line"),
                  rejects.stream().map(r -> List.of(r.place(), r.reason(), r.text())).toList())
              + "\n");
    }
    note("Preview, nothing changed. The sample had " + account(sample.scan().counts()));
    sample.scan().notes().forEach(this::detail);
    sample
        .scan()
        .refusal()
        .ifPresent(reason -> detail("A real load of these lines would fail: " + reason));
  }

  private void detail(String text) {
    note(text.indent(2));
  }

  private static String account(LineCounts counts) {
    return format(
        "%s: %,d parsed, %,d skipped, %,d rejected",
        count(counts.lines(), "line"), counts.parsed(), counts.skipped(), counts.rejected());
  }

  private static String account(Replaced old) {
    Long rows = old.rows();
    return format(
        "Replaced %s%s (%s)",
        rows == null ? "" : count(rows, "row") + " in ",
        count(old.files(), "file"),
        count(old.bytes(), "byte"));
  }

  private static String partitions(List<String> names) {
    if (names.isEmpty() || names.equals(List.of(""))) {
      return "";
    }
    return " into "
        + (names.size() > PARTITIONS_NAMED
            ? count(names.size(), "partition")
            : String.join(", ", names));
  }

  private static String count(long number, String noun) {
    return format("%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
