package dev.forager.sql.syntax;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import dev.forager.plan.Setting;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import dev.forager.sql.syntax.ScriptSplitter.Pieces;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A HiveQL script, split into statements and waiting for its arguments. */
public final class Script {
  /** In characters. */
  public static final int MAX_LENGTH = 4 << 20;

  static final Pattern SET = Pattern.compile("(?is)set\\s+(?<key>[^=\\s]+)\\s*=\\s*(?<value>.*)");

  private static final Pattern SHOW_SETTING = Pattern.compile("(?i)set(?:\\s+(\\S+))?");
  private static final Pattern SET_ZONE =
      Pattern.compile("(?is)set\\s+time\\s+zone\\s+['\"]?(.*?)['\"]?");
  private static final Pattern ADD = Pattern.compile("(?is)add\\s+(jar|file)s?\\s+(.+)");
  private static final Pattern COMMAND =
      Pattern.compile("(?i)(set\\s+[^=\\s]*\\s*=?|add\\s+\\w+)\\s*");
  private static final Pattern PATH = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");
  private static final Pattern CLIENT_COMMAND =
      Pattern.compile("(?i)!|(dfs|source|reset|list|compile|add|delete\\s+(jar|file)s?)\\b");
  private static final Pattern EXIT = Pattern.compile("(?i)exit|quit");

  private static final String VERB =
      "(?:insert|select|with|from|create|drop|alter|truncate|msck|load|use|set|add|show|describe)\\s";

  /** A line that is followed by a statement, and is not itself the start of a query. */
  private static final Pattern RUNS_ON = Pattern.compile("(?i)(?!\\(|" + VERB + ").++\\s++" + VERB);

  private final Pieces pieces;

  private Script(Pieces pieces) {
    this.pieces = pieces;
  }

  public static Script of(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new UsageException("The script is over 4 MiB. Put its data in a file, and load that.");
    }
    return new Script(ScriptSplitter.split(text));
  }

  public List<Parameter> parameters() {
    return Parameters.of(pieces);
  }

  /** Parses every statement, so that a fault anywhere is found before any of them runs. */
  public List<Statement> statements(ScriptArguments arguments) {
    Variables variables = new Variables(arguments, parameters());
    return pieces.statements().stream()
        .takeWhile(piece -> !EXIT.matcher(piece.text()).matches())
        .map(piece -> statement(piece, variables))
        .toList();
  }

  private static Statement statement(Piece piece, Variables variables) {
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
      return new Statement.Set(
          position, Setting.TIME_ZONE.key(), variables.asText(new Piece(zone.group(1), position)));
    }
    Matcher show = SHOW_SETTING.matcher(piece.text());
    if (show.matches()) {
      String key = show.group(1) == null || show.group(1).equals("-v") ? "" : show.group(1);
      String variable = key.startsWith("hivevar:") ? variables.value(key).orElse(null) : null;
      return new Statement.ShowSetting(position, key.replaceFirst("^hiveconf:", ""), variable);
    }
    Matcher add = ADD.matcher(piece.text());
    if (add.matches()) {
      checkEnded(add.group(2), position);
      // Split first, so that a variable's value is one path whatever it holds.
      List<String> paths =
          PATH.matcher(add.group(2))
              .results()
              .map(path -> unquoted(path.group()))
              .map(path -> variables.asText(new Piece(path, position)))
              .toList();
      return add.group(1).equalsIgnoreCase("jar")
          ? new Statement.AddJars(position, paths)
          : new Statement.AddFiles(position, paths);
    }
    Matcher command = CLIENT_COMMAND.matcher(piece.text());
    if (command.lookingAt()) {
      throw new UsageException(
          position,
          "Forager does not support this form of Hive's client command %s. Move it out of the script."
              .formatted(command.group().toUpperCase(Locale.ROOT)));
    }
    String text = variables.asHiveQl(piece);
    return new Statement.Parsed(position, text, StatementParser.parse(text, position));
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
