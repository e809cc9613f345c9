package dev.forager.guess;

import dev.forager.error.ForagerException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What {@code forager guess} does. */
public final class Guess {
  private static final int SHOWN_LINES = 3;

  private Guess() {}

  /**
   * A commented script that loads the file into a typed ORC table.
   *
   * @param logFormat an nginx {@code log_format} or an Apache {@code LogFormat}
   * @param encoding the file's charset; UTF-8 if null
   * @throws ForagerException if no format fits, with an account of what the file holds
   */
  public static String script(
      String file, @Nullable String logFormat, @Nullable String encoding, Configuration conf) {
    FileSample sample = FileSample.read(file, encoding, conf);
    Proposal proposal = logFormat == null ? recognise(sample) : declared(logFormat, sample);
    Trial trial = Trial.run(proposal, sample);
    if (!trial.mostlyParses()) {
      throw misfit(proposal, trial, sample);
    }
    return new ScriptWriter(sample, proposal, trial).script();
  }

  private static Proposal recognise(FileSample sample) {
    return W3cLog.propose(sample)
        .or(() -> JsonLines.propose(sample))
        .or(() -> WebLogs.propose(sample))
        .or(() -> DelimitedText.propose(sample))
        .orElseThrow(() -> unknown(sample));
  }

  private static Proposal declared(String logFormat, FileSample sample) {
    String template = LogFormats.template(logFormat);
    Optional<Proposal> json =
        template.startsWith("{") ? JsonLines.propose(sample) : Optional.empty();
    return json.orElseGet(
        () -> ValueTypes.complete(new LogTemplate(template).proposal("the given format"), sample));
  }

  private static ForagerException misfit(Proposal proposal, Trial trial, FileSample sample) {
    return new ForagerException(
        "Cannot read %s as %s: %d of its first %d lines do not fit.\n%s"
            .formatted(
                sample.file().shown(),
                proposal.description(),
                trial.rejected(),
                trial.lines(),
                String.join("\n", trial.firstReject())));
  }

  private static ForagerException unknown(FileSample sample) {
    StringBuilder message = new StringBuilder("Cannot tell the format of " + sample.file().shown());
    message.append(": it is not JSON lines or a known web log, and ");
    message.append(Delimiters.account(sample)).append(". It begins:\n");
    List<FileSample.Line> lines = sample.filledLines();
    for (FileSample.Line line : lines.subList(0, Math.min(SHOWN_LINES, lines.size()))) {
      message.append("  ").append(Quotes.excerpt(line.text())).append('\n');
    }
    message.append("Describe a line with --log-format, as in '$time [$level] $message'.");
    return new ForagerException(message.toString());
  }
}
