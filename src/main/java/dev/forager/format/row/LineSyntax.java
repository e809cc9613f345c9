package dev.forager.format.row;

import dev.forager.format.LineParser;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The options of one line format, as a table's properties give them. An implementation is the only
 * reader of its format's properties, for parsers and writers alike.
 */
public interface LineSyntax {
  /** Who reads a line when a job asks for exactly Hive's rows. */
  enum HiveParity {
    /** The parser, which gives those rows by itself. */
    EVERY_LINE,
    /** The parser takes the plainest lines, and Hive's SerDe the rest. */
    PLAIN_LINES,
    /** Hive's SerDe alone. */
    NO_LINE
  }

  /** A parser for one thread. */
  LineParser parser(RowLayout layout);

  HiveParity hiveParity();

  /** What stands between two fields; empty if the format has no such thing. */
  default String separator() {
    return "";
  }

  /** What a blank line can be made of: white space that separates no fields. */
  default String blanks() {
    return Stream.of(" ", "\t", "\r", "\n")
        .filter(blank -> !separator().contains(blank))
        .collect(Collectors.joining());
  }
}
