package dev.forager.source.account;

import dev.forager.error.Printable;
import dev.forager.format.Fault;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Phrases that several messages share. */
public final class RejectPhrases {
  private RejectPhrases() {}

  /** Such as {@code 1 line} or {@code 1,200 lines}. */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** Indented lines: the rejected text, what is wrong with it, and what would help. */
  public static String example(Reject reject, Fault fault) {
    return Stream.of(reject.text(), reject.explanation(), Printable.of(fault.remedy()))
        .filter(line -> line != null && !line.isEmpty())
        .map(line -> "  " + line)
        .collect(Collectors.joining("\n"));
  }
}
