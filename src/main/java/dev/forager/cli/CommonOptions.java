package dev.forager.cli;

import picocli.CommandLine.Option;

/** The options of every command. */
final class CommonOptions {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 100,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--verbose",
      order = 99,
      description = "Show stack traces and the libraries' logs.")
  boolean verbose;
}
