package dev.forager.guess;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Brings an nginx or Apache format, bare or as its whole directive, to nginx's bare syntax. */
final class LogFormats {
  private static final Pattern DIRECTIVE = Pattern.compile("(?i)log_?format\\s");
  private static final Pattern QUOTED =
      Pattern.compile("'((?:[^'\\\\]++|\\\\.)*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern APACHE =
      Pattern.compile("%[<>]?!?[\\d,]*(?:\\{([^}]*)})?[<>]?([a-zA-Z%])");

  private LogFormats() {}

  static String template(String given) {
    String format = given.strip();
    if (DIRECTIVE.matcher(format).lookingAt()) {
      format =
          QUOTED
              .matcher(format)
              .results()
              .map(part -> part.group(part.group(1) == null ? 2 : 1))
              .collect(Collectors.joining());
    }
    format = format.replace("\\t", "\t").replaceAll("\\\\([\"'\\\\])", "$1");
    if (!LogTemplate.VARIABLE.matcher(format).find()) {
      format = APACHE.matcher(format).replaceAll(use -> Matcher.quoteReplacement(apache(use)));
    }
    if (!LogTemplate.VARIABLE.matcher(format).find()) {
      throw new UsageException(
          ("Cannot use --log-format '%s': it has no $variable of nginx and no %%directive of"
                  + " Apache. Put it in single quotes, so that the shell leaves it alone.")
              .formatted(Printable.of(given)));
    }
    return format;
  }

  private static String apache(MatchResult use) {
    String argument = use.group(1) == null ? "" : use.group(1);
    return switch (use.group(2)) {
      case "%" -> "%";
      case "t" -> argument.isEmpty() ? "[${time_local}]" : time(argument);
      default -> "${" + variable(use, argument) + "}";
    };
  }

  /** Each space that a strftime pattern prints is part of the field. */
  private static String time(String strftime) {
    return "${time:" + strftime.chars().filter(character -> character == ' ').count() + "}";
  }

  private static String variable(MatchResult use, String argument) {
    String word = argument.toLowerCase(Locale.ROOT).replaceAll("\\W", "_");
    return switch (use.group(2)) {
      case "h", "a" -> "remote_addr";
      case "A" -> "server_addr";
      case "l" -> "ident";
      case "u" -> "remote_user";
      case "r" -> "request";
      case "s" -> "status";
      case "b", "B" -> "body_bytes_sent";
      case "O" -> "bytes_sent";
      case "I" -> "request_length";
      case "S" -> "bytes_transferred";
      case "D" -> "duration_us";
      case "T" -> "duration_" + (word.isEmpty() ? "s" : word);
      case "v", "V" -> "server_name";
      case "p" -> word.equals("remote") ? "remote_port" : "server_port";
      case "P" -> word.isEmpty() ? "pid" : word;
      case "m" -> "request_method";
      case "U" -> "uri";
      case "q" -> "query";
      case "H" -> "server_protocol";
      case "f" -> "request_filename";
      case "k" -> "connection_requests";
      case "L" -> "log_id";
      case "R" -> "handler";
      case "X" -> "connection_state";
      case "i" -> "http_" + word;
      case "o" -> "sent_http_" + word;
      case "C" -> "cookie_" + word;
      case "e", "n", "x" -> word.isEmpty() ? "value" : word;
      default ->
          throw new UsageException(
              "Cannot use --log-format: %s is not a directive that Forager knows. Write %%{name}e."
                  .formatted(Printable.of(use.group())));
    };
  }
}
