package dev.forager.sql.query;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.find;

import dev.forager.plan.Directory;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.sql.ddl.DdlParser;
import dev.forager.sql.ddl.PartitionClause;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** Reads where a {@code SELECT} puts its rows. */
final class DestinationReader {
  private static final String MODEL =
      "CREATE TEMPORARY EXTERNAL TABLE exported STORED AS TEXTFILE AS SELECT 1";

  private DestinationReader() {}

  /** Null for rows that go to the caller. */
  static @Nullable Destination read(ASTNode clause) {
    ASTNode place = child(clause, 0);
    if (place.getType() == HiveParser.TOK_DIR) {
      return place.getChild(0).getType() == HiveParser.TOK_TMP_FILE ? null : directory(place);
    }
    return new Destination(
        HiveSyntax.table(child(place, 0)),
        clause.getType() == HiveParser.TOK_INSERT_INTO ? Target.Mode.APPEND : Target.Mode.OVERWRITE,
        PartitionClause.in(place),
        find(clause, HiveParser.TOK_TABCOLNAME).map(QueryReader::names).orElse(List.of()),
        find(clause, HiveParser.TOK_IFNOTEXISTS).isPresent(),
        null);
  }

  /** A directory takes the format clauses of a table, so they are read as a table's. */
  private static Destination directory(ASTNode place) {
    ASTNode model = HiveSyntax.parse(MODEL);
    HiveSyntax.children(place).stream()
        .skip(1)
        .filter(clause -> clause.getType() != HiveParser.KW_LOCAL)
        .forEach(model::addChild);
    Directory directory =
        new Directory(
            HiveSyntax.literal(child(place, 0)), find(place, HiveParser.KW_LOCAL).isPresent());
    return new Destination(
        directory.reference(HiveSyntax.position(child(place, 0))),
        Target.Mode.OVERWRITE,
        new PartitionSpec(List.of()),
        List.of(),
        false,
        (Ddl.CreateTableAs) DdlParser.parse(model, MODEL).orElseThrow());
  }
}
