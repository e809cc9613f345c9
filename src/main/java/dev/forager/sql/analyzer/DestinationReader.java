package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.plan.Target;
import dev.forager.sql.ddl.PartitionClause;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** Reads where a {@code SELECT} puts its rows. */
final class DestinationReader {
  private DestinationReader() {}

  /** Null for rows that go to the caller. */
  static @Nullable Destination read(ASTNode clause) {
    ASTNode place = child(clause, 0);
    if (place.getType() == HiveParser.TOK_DIR) {
      if (place.getChild(0).getType() != HiveParser.TOK_TMP_FILE) {
        throw unsupported(place, "INSERT OVERWRITE DIRECTORY");
      }
      return null;
    }
    return new Destination(
        HiveSyntax.table(child(place, 0)),
        clause.getType() == HiveParser.TOK_INSERT_INTO ? Target.Mode.APPEND : Target.Mode.OVERWRITE,
        PartitionClause.in(place),
        find(clause, HiveParser.TOK_TABCOLNAME).map(QueryReader::names).orElse(List.of()),
        find(clause, HiveParser.TOK_IFNOTEXISTS).isPresent());
  }
}
