package dev.forager.cli.shell;

import static dev.forager.sql.syntax.StatementText.quoted;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The names that a session knows, as of one prompt. They come from its own SHOW and DESCRIBE, so
 * that temporary tables and functions are among them.
 */
final class SessionNames {
  private final UnaryOperator<String> session;
  private final Map<String, List<String>> answers = new HashMap<>();
  private String database;

  /** The operator gives what a statement prints. */
  SessionNames(UnaryOperator<String> session, String database) {
    this.session = session;
    this.database = database;
  }

  /** The current database. */
  String database() {
    return database;
  }

  void use(String name) {
    database = name;
  }

  /** Any statement, and any other process, may have changed the names. */
  void forget() {
    answers.clear();
  }

  List<String> databases() {
    return ask("SHOW DATABASES");
  }

  List<String> tables(String database) {
    return ask("SHOW TABLES IN " + quoted(database));
  }

  List<String> columns(String database, String table) {
    return ask("DESCRIBE " + quoted(database) + "." + quoted(table));
  }

  List<String> functions() {
    return ask("SHOW FUNCTIONS");
  }

  /** The first cell of each line, up to the blank one after which DESCRIBE repeats itself. */
  private List<String> ask(String statement) {
    return answers.computeIfAbsent(
        statement,
        unused -> {
          try {
            return session
                .apply(statement)
                .lines()
                .map(line -> Printable.of(line.split("\t", -1)[0].strip()))
                .takeWhile(name -> !name.isEmpty())
                .toList();
          } catch (ForagerException e) {
            // The statement that is being typed will say what is wrong.
            return List.of();
          }
        });
  }
}
