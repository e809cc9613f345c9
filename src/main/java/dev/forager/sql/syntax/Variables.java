package dev.forager.sql.syntax;

import static dev.forager.sql.syntax.HiveSyntax.find;

import dev.forager.error.Position;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills in {@code ${name}}. What the script itself set is HiveQL, as in Hive. What came from
 * outside is data, also after it has passed through a {@code SET}: it cannot end a literal.
 */
final class Variables {
  static final Pattern REFERENCE =
      Pattern.compile("\\$\\{(?:(?<space>hivevar|hiveconf|env|system):)?(?<name>[^}$\\s]+)}");
  static final String SWITCH = "hive.variable.substitute";

  private static final Pattern WORD = Pattern.compile("-?[\\w.]+");

  private enum Origin {
    SCRIPT,
    CALLER,
    TEMPLATE
  }

  private record Segment(String text, Origin origin) {}

  private final Map<String, List<Segment>> values = new HashMap<>();
  private final ScriptArguments arguments;
  private final Set<String> declared = new HashSet<>();

  Variables(ScriptArguments arguments, List<Parameter> parameters) {
    this.arguments = arguments;
    arguments.settings().forEach((key, value) -> put("hiveconf:" + key, value, Origin.CALLER));
    arguments.variables().forEach((key, value) -> put("hivevar:" + key, value, Origin.CALLER));
    parameters.forEach(this::declare);
  }

  /** For a file whose path has a variable, so that its parameters are known only now. */
  void declare(List<Parameter> parameters) {
    parameters.stream()
        .filter(each -> !declared.contains(each.name()) && find(null, each.name()).isEmpty())
        .forEach(this::declare);
  }

  private void declare(Parameter parameter) {
    declared.add(parameter.name());
    String key = "hivevar:" + parameter.name();
    String given = arguments.parameters().get(parameter.name());
    if (given != null) {
      put(key, given, parameter.pattern() == null ? Origin.TEMPLATE : Origin.CALLER);
    } else if (parameter.defaultValue() != null && find(null, parameter.name()).isEmpty()) {
      put(key, parameter.defaultValue(), Origin.CALLER);
    }
    find(null, parameter.name()).ifPresent(value -> checkPattern(parameter, plain(value)));
  }

  private void put(String key, String value, Origin origin) {
    values.put(key, List.of(new Segment(value, origin)));
  }

  private static void checkPattern(Parameter parameter, String value) {
    if (!Parameters.allows(parameter.pattern(), value)) {
      throw new UsageException(
          parameter.position(),
          "The value '%s' of %s does not match its pattern, %s"
              .formatted(Printable.of(value), parameter.name(), parameter.pattern()));
    }
  }

  /** Keeps the value for later statements, and returns it as plain text. */
  String set(String key, Piece value) {
    List<Segment> segments = expand(value);
    values.put(key.matches("(hivevar|system):.*") ? key : "hiveconf:" + key, segments);
    return plain(segments);
  }

  /** Gives the settings, or without any all of them, the caller's values again. */
  void reset(List<String> keys) {
    values
        .keySet()
        .removeIf(key ->
            key.startsWith("hiveconf:")
                && (keys.isEmpty() || keys.contains(key.substring("hiveconf:".length()))));
    arguments
        .settings()
        .forEach((key, value) ->
            values.putIfAbsent("hiveconf:" + key, List.of(new Segment(value, Origin.CALLER))));
  }

  Optional<String> value(String key) {
    return Optional.ofNullable(values.get(key)).map(Variables::plain);
  }

  /** The text with values as they are, for a statement that has no literals. */
  String asText(Piece piece) {
    return plain(expand(piece));
  }

  /** The text with each outside value spelled so that it stays inside its literal or name. */
  String asHiveQl(Piece piece) {
    StringBuilder text = new StringBuilder();
    Quoting quoting = new Quoting();
    for (Segment segment : expand(piece)) {
      String spelled =
          segment.origin() == Origin.SCRIPT ? segment.text() : spell(segment, quoting, piece);
      spelled.chars().forEach(character -> quoting.advance((char) character));
      text.append(spelled);
    }
    return text.toString();
  }

  private static String spell(Segment value, Quoting quoting, Piece piece) {
    String text = value.text();
    if (quoting.isAfterBackslash()) {
      throw new UsageException(
          piece.position(), "A backslash stands right before a variable. Write two for one.");
    }
    if (quoting.isInLiteral()) {
      return text.replaceAll("['\"\\\\]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r");
    }
    if (quoting.isInName()) {
      return text.replace("`", "``");
    }
    if (value.origin() == Origin.TEMPLATE ? WORD.matcher(text).matches() : isClosed(text)) {
      // A minus on both sides of the join would open a comment.
      return text.startsWith("-") ? " " + text : text;
    }
    throw new UsageException(
        piece.position(),
        "The value '%s' cannot stand outside quotes. Put its variable in a string literal."
            .formatted(Printable.of(text)));
  }

  /** Whether the text leaves no quote, comment or statement open or closed for what follows. */
  private static boolean isClosed(String text) {
    Quoting quoting = new Quoting();
    for (int i = 0; i < text.length(); i++) {
      if (quoting.isPlain()
          && (text.startsWith(";", i) || text.startsWith("--", i) || text.startsWith("/*", i))) {
        return false;
      }
      quoting.advance(text.charAt(i));
    }
    return quoting.isPlain();
  }

  private List<Segment> expand(Piece piece) {
    List<Segment> segments = new ArrayList<>();
    int copied = 0;
    if (value("hiveconf:" + SWITCH).map(Boolean::parseBoolean).orElse(true)) {
      Matcher use = REFERENCE.matcher(piece.text());
      while (use.find()) {
        segments.add(new Segment(piece.text().substring(copied, use.start()), Origin.SCRIPT));
        segments.addAll(
            find(use.group("space"), use.group("name")).orElseThrow(() -> missing(piece, use)));
        copied = use.end();
        checkSize(segments, piece);
      }
    }
    segments.add(new Segment(piece.text().substring(copied), Origin.SCRIPT));
    segments.removeIf(segment -> segment.origin() == Origin.SCRIPT && segment.text().isEmpty());
    return segments;
  }

  /** Variables that are set from one another can double at each step. */
  private static void checkSize(List<Segment> segments, Piece piece) {
    if (segments.stream().mapToLong(segment -> segment.text().length() + 1).sum()
        > Script.MAX_LENGTH) {
      throw new UsageException(
          piece.position(), "With its variables, this statement is over 4 MiB.");
    }
  }

  private Optional<List<Segment>> find(@Nullable String space, String name) {
    if (space == null) {
      return find("hivevar", name).or(() -> find("hiveconf", name));
    }
    String outside =
        switch (space) {
          case "env" -> System.getenv(name);
          case "system" -> System.getProperty(name);
          default -> null;
        };
    return Optional.ofNullable(values.get(space + ":" + name))
        .or(() -> Optional.ofNullable(outside).map(v -> List.of(new Segment(v, Origin.CALLER))));
  }

  private static UsageException missing(Piece piece, Matcher use) {
    String name = Printable.of(use.group("name"));
    String remedy =
        switch (String.valueOf(use.group("space"))) {
          case "env" -> "Export it first.";
          case "system" -> "Put -D" + name + "=VALUE in JAVA_OPTS.";
          case "hiveconf" -> "Pass --hiveconf " + name + "=VALUE.";
          default -> "Pass --hivevar " + name + "=VALUE.";
        };
    return new UsageException(
        positionIn(piece, use.start()), "The variable " + name + " has no value. " + remedy);
  }

  static Position positionIn(Piece piece, int offset) {
    String before = piece.text().substring(0, offset);
    int breaks = (int) before.chars().filter(character -> character == '\n').count();
    return new Position(
        piece.position().line() + breaks,
        breaks == 0 ? piece.position().column() + offset : offset - before.lastIndexOf('\n'),
        piece.position().file());
  }

  private static String plain(List<Segment> segments) {
    return String.join("", segments.stream().map(Segment::text).toList());
  }
}
