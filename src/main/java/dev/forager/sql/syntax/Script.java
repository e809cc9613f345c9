package dev.forager.sql.syntax;

import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Pieces;
import java.util.ArrayList;
import java.util.List;

/** A HiveQL script, split into statements and waiting for its arguments. */
public final class Script {
  /** In characters, with the files that it reads. */
  public static final int MAX_LENGTH = 4 << 20;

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

  /**
   * Also those of the files that it reads with {@code SOURCE}, if their paths have no variables.
   */
  public List<Parameter> parameters() {
    return Parameters.of(new SourcedFiles().inlined(pieces));
  }

  /** Parses every statement, so that a fault anywhere is found before any of them runs. */
  public List<Statement> statements(ScriptArguments arguments) {
    List<Statement> statements = new ArrayList<>();
    Variables variables = new Variables(arguments, parameters());
    new StatementWalk(variables, file -> variables.declare(Parameters.of(file)), statements::add)
        .read(pieces);
    return List.copyOf(statements);
  }
}
