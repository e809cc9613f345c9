package dev.forager.sql.ddl;

import static dev.forager.sql.ddl.Clauses.allowOnly;
import static dev.forager.sql.ddl.Clauses.has;
import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static dev.forager.sql.syntax.HiveSyntax.literal;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.error.UsageException;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Ddl;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** Reads {@code SHOW} and {@code DESCRIBE}. */
final class InquiryParser {
  private InquiryParser() {}

  /** Empty for any other statement. */
  static Optional<Ddl.Inquiry> parse(ASTNode node) {
    return Optional.ofNullable(
        switch (node.getType()) {
          case HiveParser.TOK_SHOWDATABASES -> new Ddl.ShowDatabases(pattern(node, 0));
          case HiveParser.TOK_SHOWTABLES -> {
            if (has(node, HiveParser.TOK_TABLE_TYPE) || has(node, HiveParser.KW_EXTENDED)) {
              throw unsupported(node, "SHOW TABLES with EXTENDED or WHERE");
            }
            yield new Ddl.ShowTables(database(node), pattern(node, 0));
          }
          case HiveParser.TOK_SHOWVIEWS -> new Ddl.ShowViews(database(node), pattern(node, 0));
          case HiveParser.TOK_SHOWPARTITIONS -> {
            allowOnly(
                node, 1, "SHOW PARTITIONS with WHERE, ORDER BY or LIMIT", HiveParser.TOK_PARTSPEC);
            yield new Ddl.ShowPartitions(table(node), PartitionClause.in(node));
          }
          case HiveParser.TOK_SHOWCOLUMNS -> showColumns(node);
          case HiveParser.TOK_SHOW_CREATETABLE -> new Ddl.ShowCreateTable(table(node));
          case HiveParser.TOK_SHOW_TBLPROPERTIES ->
              new Ddl.ShowProperties(
                  table(node), node.getChildCount() > 1 ? literal(child(node, 1)) : null);
          case HiveParser.TOK_SHOWFUNCTIONS -> new Ddl.ShowFunctions(pattern(node, 0));
          case HiveParser.TOK_DESCTABLE -> {
            ASTNode subject = child(node, 0);
            allowOnly(subject, 1, "DESCRIBE of one column", HiveParser.TOK_PARTSPEC);
            yield new Ddl.Describe(
                table(subject), PartitionClause.in(subject).fixed(), node.getChildCount() > 1);
          }
          case HiveParser.TOK_DESCDATABASE ->
              new Ddl.DescribeDatabase(identifier(child(node, 0)), node.getChildCount() > 1);
          case HiveParser.TOK_DESCFUNCTION ->
              new Ddl.DescribeFunction(
                  nameOrText(child(node, 0)).toLowerCase(Locale.ROOT), node.getChildCount() > 1);
          default -> null;
        });
  }

  private static Ddl.Inquiry showColumns(ASTNode node) {
    TableReference table = table(node);
    String database = database(node);
    if (database != null && table.database() != null) {
      throw new UsageException("Cannot name the database twice. Leave one of them out.");
    }
    return new Ddl.ShowColumns(
        database == null ? table : new TableReference(database, table.table(), table.position()),
        pattern(node, 1),
        has(node, HiveParser.KW_SORTED));
  }

  private static @Nullable String database(ASTNode node) {
    return find(node, HiveParser.TOK_FROM)
        .map(from -> identifier(child(node, from.getChildIndex() + 1)))
        .orElse(null);
  }

  /** It follows the database, if there is one, and so many other parts. */
  private static @Nullable String pattern(ASTNode node, int others) {
    return children(node).stream()
        .skip(has(node, HiveParser.TOK_FROM) ? others + 2 : others)
        .filter(
            part -> part.getType() != HiveParser.KW_LIKE && part.getType() != HiveParser.KW_SORTED)
        .findFirst()
        .map(InquiryParser::nameOrText)
        .orElse(null);
  }

  private static String nameOrText(ASTNode node) {
    return node.getType() == HiveParser.StringLiteral ? literal(node) : identifier(node);
  }

  private static TableReference table(ASTNode node) {
    return HiveSyntax.table(child(node, 0));
  }
}
