package dev.forager.exec.builtin;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.builtin.time.PatternLetters;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.kernel.Constant;
import dev.forager.regex.WordBoundaries;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Constant arguments that Hive takes without a word for something that nobody means. */
public final class IntendedArguments {
  /** Punctuation and spaces, without the escapes and brackets that show a regex to be meant. */
  private static final Pattern MARKS =
      Pattern.compile("[\\p{Punct}\\P{ASCII}\\s&&[^\\p{L}\\p{N}\\\\\\[\\](){}]]+");

  private IntendedArguments() {}

  /** The call of one of Hive's functions, with such arguments put right. */
  public static KernelCall of(KernelCall call) {
    return switch (call.name()) {
      case "from_unixtime", "date_format" -> with(call, 1, PatternLetters::forFormatting);
      case "from_utc_timestamp", "to_utc_timestamp" -> with(call, 1, IntendedArguments::zone);
      case "split", "str_to_map" ->
          with(with(call, 1, IntendedArguments::separator), 2, IntendedArguments::separator);
      default -> call;
    };
  }

  /** The call for Hive's own function, which hands its regexes straight to the JDK. */
  public static KernelCall withPortableRegexes(KernelCall call) {
    KernelCall portable = call;
    for (int i = 0; i < call.size(); i++) {
      if (isRegex(call.name(), i)) {
        portable = with(portable, i, WordBoundaries::inAnyScript);
      }
    }
    return portable;
  }

  /** Whether one of Hive's functions takes a regex at this position, counted from 0. */
  public static boolean isRegex(String function, int position) {
    return switch (function) {
      case "rlike", "regexp", "regexp_extract", "regexp_replace", "split" -> position == 1;
      case "str_to_map" -> position > 0;
      default -> false;
    };
  }

  private static KernelCall with(KernelCall call, int index, UnaryOperator<String> intended) {
    String written = call.text(index);
    return written == null ? call : call.with(index, Constant.of(intended.apply(written)));
  }

  /** Hive takes any name that {@link TimeZone} does not know for GMT, also {@code UTC+8}. */
  private static String zone(String name) {
    if (!TimeZone.getTimeZone(name).getID().equals("GMT")) {
      return name;
    }
    try {
      return TimeZone.getTimeZone(ZoneId.of(name).normalized()).getID();
    } catch (DateTimeException e) {
      if (Set.of("utc", "gmt").contains(name.toLowerCase(Locale.ROOT))) {
        return "UTC";
      }
      throw new UsageException(
          "Cannot find the time zone '"
              + Printable.of(name)
              + "'. Write it as Asia/Shanghai or +08:00.");
    }
  }

  /** A separator is a regex, unless it is plain marks that make no sense as one. */
  private static String separator(String text) {
    return MARKS.matcher(text).matches() && isSenselessRegex(text)
        ? text.replaceAll("\\p{Punct}", "\\\\$0")
        : text;
  }

  /** Whether it would split at every character, at hardly any, or at a part of itself. */
  private static boolean isSenselessRegex(String marks) {
    List<String> choices = List.of(marks.split("\\|", -1));
    if (choices.size() > 1) {
      if (choices.contains("") || choices.stream().distinct().count() == 1) {
        return true;
      }
      if (choices.contains(".")) {
        throw new UsageException(
            ("Cannot split at '%1$s': in a regex, a dot is any character. For one of several marks,"
                    + " write '[.,]'; for this very text, write '\\\\Q%1$s\\\\E'.")
                .formatted(Printable.of(marks)));
      }
      return false;
    }
    return StringUtils.containsAny(marks, ".^$") && StringUtils.containsNone(marks, "*+?");
  }
}
