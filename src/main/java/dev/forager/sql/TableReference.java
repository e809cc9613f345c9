package dev.forager.sql;

import dev.forager.error.Position;
import dev.forager.plan.TableName;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** A table's name as the script has it, maybe without its database. */
public record TableReference(@Nullable String database, String table, Position position) {
  /** Reads a {@code TOK_TABNAME} node, or a bare name. */
  public static TableReference of(ASTNode node) {
    List<ASTNode> parts =
        node.getType() == HiveParser.TOK_TABNAME ? HiveSyntax.children(node) : List.of(node);
    // Old scripts write `db.table` in one pair of backticks.
    List<String> names =
        parts.stream()
            .flatMap(part -> List.of(HiveSyntax.identifier(part).split("\\.", -1)).stream())
            .toList();
    if (names.size() > 2) {
      throw HiveSyntax.unsupported(node, "table names of more than two parts");
    }
    return new TableReference(
        names.size() == 2 ? names.get(0) : null,
        names.get(names.size() - 1),
        HiveSyntax.position(node));
  }

  public TableName resolve(String currentDatabase) {
    return new TableName(database == null ? currentDatabase : database, table);
  }
}
