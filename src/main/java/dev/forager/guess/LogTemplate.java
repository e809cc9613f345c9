package dev.forager.guess;

import dev.forager.format.pattern.RegexSyntax;
import dev.forager.format.registry.RowFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Builds a RegexSerDe table from a format in nginx's syntax, with a column for each variable. */
final class LogTemplate {
  /** Besides nginx's forms, {@code ${name:2}} is a value with two spaces in it. */
  static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)(?::(\\d{1,2}))?}|(\\w+))");

  private static final String QUOTED_TEXT = "(?:[^\"\\\\]|\\\\.)*";

  /** A request that is empty or is not HTTP keeps its row, with the three parts NULL. */
  private static final String REQUEST = "([A-Z]+) ([^ \"]+) (HTTP/[\\d.]+)|" + QUOTED_TEXT;

  private static final Pattern INT = Pattern.compile("(?:(?:elb|target)_)?status|\\w+_port|pid");
  private static final Pattern BIGINT =
      Pattern.compile(
          "(?:body_)?bytes_\\w+|(?:sent|received)_bytes|request_length|object_size|duration_[mu]?s"
              + "|connection(?:_requests)?|(?:total|turn_around)_time_ms");
  private static final Pattern DOUBLE = Pattern.compile("request_time|msec|\\w+_processing_time");
  private static final Pattern LIST =
      Pattern.compile("upstream_\\w+|\\w+_forwarded_for|remote_addr");

  /** These may look like numbers all through a sample, and still be free text. */
  private static final Pattern TEXT =
      Pattern.compile(
          "(?:http|sent_http|cookie|arg|upstream|ssl)_\\w+|\\w+_(?:id|list)|key|args|ident"
              + "|\\w*(?:user|query|uri|cookie|refer|agent|host|version|message)\\w*");

  private final StringBuilder regex = new StringBuilder();
  private final List<GuessedColumn> fields = new ArrayList<>();
  private final Names names = new Names();
  private int openOptions;
  private boolean inQuotes;

  LogTemplate(String template) {
    append(template, "");
  }

  static boolean isText(String name) {
    return TEXT.matcher(name).matches();
  }

  /** Adds parts at each of which a line may end, because servers add fields over the years. */
  LogTemplate thenPerhaps(String... templates) {
    for (int i = 0; i < templates.length; i++) {
      regex.append("(?:");
      openOptions++;
      append(" " + templates[i], i + 1 < templates.length ? " " : "");
    }
    return this;
  }

  /** Lets a bare dash stand for any quoted field. */
  LogTemplate withBareDashes() {
    String changed = regex.toString();
    for (String value : List.of(QUOTED_TEXT, REQUEST)) {
      String quoted = "\"(" + value + ")\"";
      changed = changed.replace(quoted, "(?:-|" + quoted + ")");
    }
    regex.replace(0, regex.length(), changed);
    return this;
  }

  Proposal proposal(String description) {
    String whole = regex + ")?".repeat(openOptions);
    return new Proposal(
        description, RowFormat.REGEX, Map.of(RegexSyntax.REGEX, whole), List.copyOf(fields));
  }

  /** The sequel is the text that follows the template, if the line goes on. */
  private void append(String template, String sequel) {
    List<MatchResult> uses = VARIABLE.matcher(template).results().toList();
    int at = 0;
    for (int i = 0; i < uses.size(); i++) {
      MatchResult use = uses.get(i);
      appendLiteral(template.substring(at, use.start()));
      // Nothing tells variables apart that have no text between them, so they share a column.
      StringBuilder name = new StringBuilder(nameOf(use));
      while (i + 1 < uses.size() && uses.get(i + 1).start() == uses.get(i).end()) {
        name.append('_').append(nameOf(uses.get(++i)));
      }
      at = uses.get(i).end();
      String after =
          template.substring(at, i + 1 < uses.size() ? uses.get(i + 1).start() : template.length());
      int spaces = use.group(2) == null ? 0 : Integer.parseInt(use.group(2));
      appendVariable(name.toString(), spaces, after.isEmpty() ? sequel : after);
    }
    appendLiteral(template.substring(at));
  }

  private static String nameOf(MatchResult use) {
    return use.group(use.group(1) == null ? 3 : 1);
  }

  private void appendLiteral(String text) {
    inQuotes ^= text.chars().filter(character -> character == '"').count() % 2 == 1;
    regex.append(escaped(text));
  }

  private void appendVariable(String name, int spaces, String after) {
    String type = typeOf(name);
    String column = names.add(name.replaceFirst("^http_", ""), "value");
    boolean isWebTime = name.equals("time_local");
    fields.add(new GuessedColumn(column, type, isWebTime ? ValueTypes.WEB_TIME : "", ""));
    String value;
    if (inQuotes && after.startsWith("\"") && name.equals("request")) {
      value = REQUEST;
      for (String part : List.of("method", "path", "protocol")) {
        fields.add(new GuessedColumn(names.add(part, part), GuessedColumn.STRING));
      }
    } else if (inQuotes && after.startsWith("\"")) {
      value = QUOTED_TEXT;
    } else {
      value =
          switch (type) {
            case "int", GuessedColumn.BIGINT -> "[-\\d]+";
            case GuessedColumn.DOUBLE -> "[-\\d.]+";
            default -> isWebTime ? "\\S+ [-+]\\d{4}" : unquoted(name, spaces, after);
          };
    }
    regex.append('(').append(value).append(')');
  }

  private static String unquoted(String name, int spaces, String after) {
    if (spaces > 0) {
      return "\\S+(?: +\\S+){" + spaces + "}";
    }
    if (after.isEmpty()) {
      return ".*";
    }
    if (!after.startsWith(" ")) {
      // IPv6 addresses and times hold colons of their own.
      String stop = escaped(after.substring(0, after.offsetByCodePoints(0, 1)));
      return after.startsWith(":") ? "\\S*" : stop.matches("[-&]") ? ".*?" : "[^" + stop + "]*";
    }
    if (LIST.matcher(name).matches()) {
      return "[^ ,]*(?:(?:, ?| : )[^ ,]+)*";
    }
    return switch (name) {
      case "remote_user" -> "\\S*|\\w[\\w.@]*(?: [\\w.@]+)+";
      case "request", "http_user_agent" -> ".*?";
      default -> "\\S*";
    };
  }

  private static String typeOf(String name) {
    if (name.equals("time_local") || name.equals("time_iso8601")) {
      return GuessedColumn.TIMESTAMP;
    }
    if (INT.matcher(name).matches() && !isText(name)) {
      return "int";
    }
    if (BIGINT.matcher(name).matches()) {
      return GuessedColumn.BIGINT;
    }
    if (DOUBLE.matcher(name).matches()) {
      return GuessedColumn.DOUBLE;
    }
    return isText(name) ? GuessedColumn.STRING : GuessedColumn.UNKNOWN;
  }

  private static String escaped(String text) {
    return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
  }
}
