package dev.forager.format.pattern;

import dev.forager.error.UsageException;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.LineParser;
import dev.forager.format.convert.Faults;
import dev.forager.format.row.RowLayout;
import dev.forager.regex.ByteMatcher;
import dev.forager.regex.BytePattern;
import dev.forager.regex.MatchBudgetException;
import org.jspecify.annotations.Nullable;

/** Parses the lines of a RegexSerDe table. */
final class PatternParser implements LineParser {

  private static final Fault NO_MATCH =
      new Fault(
          "no match for the regex",
          "change input.regex to cover the whole line, with each backslash doubled in HiveQL");

  private final ByteMatcher matcher;
  private final Mismatch mismatch;
  private final @Nullable FieldParser[] parsers;

  /** For each column, what a group that takes no part is, if not NULL. */
  private final @Nullable Fault[] whenAbsent;

  PatternParser(RowLayout layout, RegexSyntax syntax) {
    BytePattern pattern = syntax.pattern();
    parsers = layout.scalars("RegexSerDe");
    if (pattern.groupCount() != parsers.length) {
      throw new UsageException(
          ("Cannot use input.regex: it has %d groups for %d columns."
                  + " Give each column one group, and write any other group as (?:...).")
              .formatted(pattern.groupCount(), parsers.length));
    }
    matcher = pattern.matcher();
    mismatch =
        new Mismatch(
            pattern.toString(),
            syntax.flags(),
            layout.slots().stream().map(RowLayout.ColumnSlot::name).toList());
    whenAbsent = new Fault[parsers.length];
    for (int i = 0; i < parsers.length && layout.conversions().plainOnly(); i++) {
      // Hive reads an absent boolean as false.
      whenAbsent[i] =
          layout.slots().get(i).type().getTypeName().equals("boolean") ? Faults.NOT_PLAIN : null;
    }
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    Fault fault = match(bytes, start, end);
    for (int column = 0; column < parsers.length && fault == null; column++) {
      FieldParser parser = parsers[column];
      if (parser != null) {
        int from = matcher.start(column + 1);
        if (from < 0) {
          parser.setNull(row);
          fault = whenAbsent[column];
        } else {
          fault = parser.parse(bytes, from, matcher.end(column + 1), row);
        }
      }
    }
    return fault;
  }

  @Override
  public @Nullable String explain(byte[] bytes, int start, int end) {
    return NO_MATCH.equals(match(bytes, start, end))
        ? mismatch.explain(matcher, bytes, start, end)
        : null;
  }

  private @Nullable Fault match(byte[] bytes, int start, int end) {
    try {
      return matcher.matches(bytes, start, end) ? null : NO_MATCH;
    } catch (MatchBudgetException e) {
      return RegexSyntax.OVER_BUDGET;
    }
  }
}
