package dev.forager.cli;

import dev.forager.catalog.SiteFiles;
import dev.forager.guess.Guess;
import dev.forager.storage.Storage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code forager guess FILE}. */
@Command(
    name = "guess",
    description =
        "Prints a script that loads the file: an access log, JSON lines or delimited text.",
    footer = {"", "Try: forager guess access.log > job.hql && forager -f job.hql --preview"},
    usageHelpWidth = 100)
final class GuessCommand implements Runnable {
  private final Streams streams;

  @Mixin final CommonOptions common = new CommonOptions();

  @Parameters(paramLabel = "FILE", description = "A file, a folder or a glob.")
  String file = "";

  @Option(
      names = "--log-format",
      paramLabel = "FORMAT",
      description = "The nginx log_format or Apache LogFormat that wrote the file.")
  @Nullable String logFormat;

  @Option(
      names = "--encoding",
      paramLabel = "CHARSET",
      description = "Such as GBK. Default: UTF-8.")
  @Nullable String encoding;

  GuessCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    streams.print(Guess.script(file, logFormat, encoding, Storage.configuration(SiteFiles.read())));
  }
}
