package dev.forager.sql.query;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.literal;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.sql.ddl.Clauses;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.serde.serdeConstants;

/** Reads a {@code TOK_TRANSFORM} tree, apart from its input expressions. */
final class TransformReader {
  private static final int INPUT_FORMAT = 1;
  private static final int RECORD_WRITER = 2;
  private static final int COMMAND = 3;
  private static final int OUTPUT_FORMAT = 4;
  private static final int RECORD_READER = 5;
  private static final int COLUMNS = 6;

  private TransformReader() {}

  static Query.TransformClause read(ASTNode node) {
    if (child(node, RECORD_WRITER).getChildCount() + child(node, RECORD_READER).getChildCount()
        > 0) {
      throw unsupported(node, "RECORDWRITER or RECORDREADER");
    }
    String command = literal(child(node, COMMAND));
    Settings input = format(child(node, INPUT_FORMAT));
    Settings output = format(child(node, OUTPUT_FORMAT));
    if (node.getChildCount() > COLUMNS) {
      return new Query.TransformClause(command, input, output, columns(child(node, COLUMNS)));
    }
    return new Query.TransformClause(
        command,
        input,
        output.with(serdeConstants.SERIALIZATION_LAST_COLUMN_TAKES_REST, "true"),
        List.of(new Column("key", "string"), new Column("value", "string")));
  }

  private static List<Column> columns(ASTNode list) {
    return list.getType() == HiveParser.TOK_ALIASLIST
        ? QueryReader.names(list).stream().map(name -> new Column(name, "string")).toList()
        : Clauses.fields(list).stream().map(f -> new Column(f.name(), f.type())).toList();
  }

  private static Settings format(ASTNode clause) {
    if (clause.getChildCount() == 0) {
      return Settings.NONE;
    }
    ASTNode format = child(clause, 0);
    if (format.getType() == HiveParser.TOK_SERDEPROPS) {
      return new Settings(Clauses.delimiters(format));
    }
    if (!literal(child(format, 0)).endsWith(".LazySimpleSerDe")) {
      throw unsupported(format, "a SerDe other than LazySimpleSerDe in TRANSFORM");
    }
    return new Settings(Clauses.properties(format));
  }
}
