package dev.forager.format.pattern;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.format.Fault;
import dev.forager.format.LineParser;
import dev.forager.format.row.LineSyntax;
import dev.forager.format.row.RowLayout;
import dev.forager.plan.Settings;
import dev.forager.regex.BytePattern;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The regex of a RegexSerDe table, with the flags that it was compiled with. */
public record RegexSyntax(BytePattern pattern, int flags) implements LineSyntax {
  public static final String REGEX = "input.regex";

  /** The regex ran away on a line, so nobody knows whether it matches. */
  public static final Fault OVER_BUDGET =
      new Fault(
          "the regex went past its step or stack budget",
          "avoid nested repeats such as (a+)+ in input.regex, and prefer a class such as [^ ]* to .*");

  public static RegexSyntax of(Settings properties) {
    boolean anyCase = properties.flag("input.regex.case.insensitive", false);
    int flags = Pattern.DOTALL | (anyCase ? Pattern.CASE_INSENSITIVE : 0);
    String regex =
        properties
            .text(REGEX)
            .orElseThrow(() ->
                new UsageException(
                    "Cannot read with RegexSerDe: it has no regex."
                        + " Add WITH SERDEPROPERTIES ('input.regex'='...')."));
    try {
      return new RegexSyntax(BytePattern.compile(regex, flags), flags);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          "Cannot use input.regex: %s near character %d of\n  %s\nA backslash must be doubled in HiveQL."
              .formatted(Printable.of(e.getDescription()), e.getIndex() + 1, Printable.of(regex)));
    }
  }

  @Override
  public LineParser parser(RowLayout layout) {
    return new PatternParser(layout, this);
  }

  @Override
  public HiveParity hiveParity() {
    return HiveParity.PLAIN_LINES;
  }
}
