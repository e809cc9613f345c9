package dev.forager.sql.syntax;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import dev.forager.plan.Setting;
import dev.forager.plan.ddl.Ddl;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one statement, which may be a command of Hive's client that its parser does not know. */
final class Commands {
  static final Pattern SET = Pattern.compile("(?is)set\\s+(?<key>[^=\\s]+)\\s*=\\s*(?<value>.*)");

  private static final Pattern SHOW_SETTING = Pattern.compile("(?i)set(?:\\s+(\\S+))?");
  private static final Pattern SET_ZONE =
      Pattern.compile("(?is)set\\s+time\\s+zone\\s+['\"]?(.*?)['\"]?");
  private static final Pattern ADD = Pattern.compile("(?is)add\\s+(jar|file)s?\\s+(.+)");
  private static final Pattern COMMAND =
      Pattern.compile("(?i)(set\\s+[^=\\s]*\\s*=?|add\\s+\\w+)\\s*");
  private static final Pattern PATH = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");
  private static final Pattern CLIENT_COMMAND =
      Pattern.compile("(?i)!|(dfs|source|list|compile|add|delete\\s+archives?)\\b");
  private static final Pattern SOURCE = Pattern.compile("(?is)source\\s+(.+)");
  private static final Pattern RESET = Pattern.compile("(?is)reset(\\s.*|)");
  private static final Pattern DELETE = Pattern.compile("(?is)delete\\s+(jar|file)s?(\\s.*|)");
  private static final Pattern LIST = Pattern.compile("(?i)list\\s+(jar|file)s?");
  private static final String QUOTED_NAMES = "hiveconf:hive.support.quoted.identifiers";

  private static final String VERB =
      "(?:insert|select|with|from|create|drop|alter|truncate|msck|load|use|set|add|show|describe)\\s";

  /** A line that is followed by a statement, and is not itself the start of a query. */
  private static final Pattern RUNS_ON = Pattern.compile("(?i)(?!\\(|" + VERB + ").++\\s++" + VERB);

  private Commands() {}

  /** The path, if the statement is {@code SOURCE}. */
  static Optional<Piece> sourcedPath(Piece piece) {
    Matcher source = SOURCE.matcher(piece.text());
    if (!source.matches()) {
      return Optional.empty();
    }
    checkEnded(source.group(1), piece.position());
    return Optional.of(
        new Piece(unquoted(source.group(1)), Variables.positionIn(piece, source.start(1))));
  }

  static Statement read(Piece piece, Variables variables) {
    Position position = piece.position();
    checkCommand(piece);
    Matcher set = SET.matcher(piece.text());
    if (set.matches()) {
      String key = set.group("key").replaceFirst("^hiveconf:", "");
      checkEnded(set.group("value"), position);
      String written = set.group("value").replace("\\;", ";");
      // Hive keeps quotes as part of a value, which nobody means for one of these.
      boolean unquotes = key.startsWith("forager.") || key.equals(Setting.RECORD_DELIMITER.key());
      Piece value =
          new Piece(
              unquotes ? unquoted(written) : written,
              Variables.positionIn(piece, set.start("value")));
      return new Statement.Set(position, key, variables.set(key, value));
    }
    Matcher zone = SET_ZONE.matcher(piece.text());
    if (zone.matches()) {
      String key = Setting.TIME_ZONE.key();
      return new Statement.Set(
          position, key, variables.set(key, new Piece(zone.group(1), position)));
    }
    Matcher show = SHOW_SETTING.matcher(piece.text());
    if (show.matches()) {
      String key = show.group(1) == null || show.group(1).equals("-v") ? "" : show.group(1);
      String variable = key.startsWith("hivevar:") ? variables.value(key).orElse(null) : null;
      return new Statement.ShowSetting(position, key.replaceFirst("^hiveconf:", ""), variable);
    }
    Matcher add = ADD.matcher(piece.text());
    if (add.matches()) {
      List<String> paths = words(add.group(2), position, variables);
      return add.group(1).equalsIgnoreCase("jar")
          ? new Statement.AddJars(position, paths)
          : new Statement.AddFiles(position, paths);
    }
    Matcher delete = DELETE.matcher(piece.text());
    if (delete.matches()) {
      return new Statement.DeleteResources(
          position, type(delete), words(delete.group(2), position, variables));
    }
    Matcher list = LIST.matcher(piece.text());
    if (list.matches()) {
      return new Statement.ListResources(position, type(list));
    }
    Matcher reset = RESET.matcher(piece.text());
    if (reset.matches()) {
      // A word such as "insert" here is the next statement.
      checkEnded("reset" + reset.group(1), position);
      List<String> keys =
          words(reset.group(1), position, variables).stream()
              .filter(key -> !key.equals("-d"))
              .map(key -> key.replaceFirst("^hiveconf:", ""))
              .toList();
      variables.reset(keys);
      return new Statement.Reset(position, keys);
    }
    Matcher command = CLIENT_COMMAND.matcher(piece.text());
    if (command.lookingAt()) {
      throw new UsageException(
          position,
          "Forager does not support this form of Hive's client command %s. Move it out of the script."
              .formatted(command.group().toUpperCase(Locale.ROOT)));
    }
    String text = variables.asHiveQl(piece);
    if (variables.value(QUOTED_NAMES).filter("standard"::equalsIgnoreCase).isPresent()) {
      text = StatementParser.withDoubleQuotesAsNames(text);
    }
    text = GrammarGaps.withGroupingKeys(text);
    return new Statement.Parsed(position, text, StatementParser.parse(text, position));
  }

  /** They are split first, so that a variable's value is one word whatever it holds. */
  private static List<String> words(String operand, Position position, Variables variables) {
    checkEnded(operand.strip(), position);
    return PATH.matcher(operand)
        .results()
        .map(word -> variables.asText(new Piece(unquoted(word.group()), position)))
        .toList();
  }

  private static Ddl.Resource.Type type(Matcher command) {
    return Ddl.Resource.Type.valueOf(command.group(1).toUpperCase(Locale.ROOT));
  }

  /** SET and ADD take any text, but nobody means a look-alike where their own syntax stands. */
  private static void checkCommand(Piece piece) {
    Matcher command = COMMAND.matcher(piece.text());
    if (!command.lookingAt()) {
      return;
    }
    int operand = command.end();
    StrayCharacters.checkFor("=:", piece, 0, operand);
    // A delimiter may well be one such character alone.
    if (piece.text().length() > operand + 1) {
      StrayCharacters.checkFor("'\"", piece, operand, operand + 1);
      int lineEnd = (piece.text() + "\n").indexOf('\n', operand);
      int last = piece.text().substring(0, lineEnd).stripTrailing().length() - 1;
      StrayCharacters.checkFor(";", piece, last, last + 1);
    }
  }

  /** SET and ADD take any text, so without a semicolon they would swallow the next statement. */
  private static void checkEnded(String operand, Position position) {
    if (RUNS_ON.matcher(operand).lookingAt()) {
      throw new UsageException(
          position, "This line runs on into the next statement. End it with a semicolon.");
    }
  }

  private static String unquoted(String text) {
    return text.replaceAll("^(['\"])(.*)\\1$", "$2");
  }
}
