package dev.forager.sql.ddl;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.descendants;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;

import dev.forager.error.UsageException;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.sql.syntax.StatementText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * Rewrites a view's query so that it means the same in any database, and after its tables have
 * gained columns. A query of one table gets that table's columns in place of its stars. Where a new
 * column could also make a name ambiguous, as in a join, a subquery of today's columns stands for
 * the table.
 */
public final class ViewExpansion {
  /** A table or view that the query reads, with the columns of its star. */
  public record Base(TableName name, List<String> columns) {}

  private static final Set<String> VIRTUAL_COLUMNS =
      Set.of("input__file__name", "block__offset__inside__file");

  private final StatementText text;
  private final Function<TableReference, Base> tables;

  private ViewExpansion(String query, Function<TableReference, Base> tables) {
    this.text = new StatementText(query);
    this.tables = tables;
  }

  /** {@code functions} gives a function's name with its database, or else as it is. */
  public static String expand(
      String query, Function<TableReference, Base> tables, UnaryOperator<String> functions) {
    String readable = StatementText.forHive(query);
    ASTNode tree = HiveSyntax.parse(readable);
    ViewExpansion expansion = new ViewExpansion(readable, tables);
    tableNodes(tree).forEach(expansion::freeze);
    for (ASTNode node : descendants(tree)) {
      if (isCall(node)) {
        String name = identifier(child(node, 0));
        String full = functions.apply(name);
        if (!full.equals(name)) {
          expansion.text.replace(child(node, 0), StatementText.quoted(full));
        }
      }
    }
    return expansion.text.edited();
  }

  /** The query under the view's names for its columns, since Hive takes them from the text. */
  public static String named(String query, String view, List<String> given, List<String> wanted) {
    // Hive numbers a column that has no name by its place among the items, where a star is one.
    boolean numberedAlike =
        given.stream().noneMatch(name -> name.matches("_c\\d+"))
            || descendants(HiveSyntax.parse(query)).stream()
                .noneMatch(node -> node.getType() == HiveParser.TOK_ALLCOLREF);
    String alias = StatementText.quoted(view);
    if (!numberedAlike || Set.copyOf(given).size() < given.size()) {
      return "WITH %1$s (%2$s) AS (%3$s) SELECT %2$s FROM %1$s"
          .formatted(alias, list("", wanted), query);
    }
    if (given.equals(wanted)) {
      return query;
    }
    return IntStream.range(0, given.size())
        .mapToObj(
            i -> StatementText.quoted(given.get(i)) + " AS " + StatementText.quoted(wanted.get(i)))
        .collect(Collectors.joining(", ", "SELECT ", " FROM (" + query + ") " + alias));
  }

  /** The tables and views that a query names. */
  public static List<TableReference> tablesIn(String query) {
    return tableNodes(HiveSyntax.parse(query)).stream()
        .map(node -> HiveSyntax.table(child(node, 0)))
        .toList();
  }

  private static List<ASTNode> tableNodes(ASTNode query) {
    return descendants(query).stream()
        .filter(node -> node.getType() == HiveParser.TOK_TABREF && !isNamedByWith(node))
        .toList();
  }

  /** A {@code WITH} name holds in its query, and in the other definitions. */
  private static boolean isNamedByWith(ASTNode node) {
    TableReference table = HiveSyntax.table(child(node, 0));
    for (ASTNode at = node; table.database() == null && at.getParent() != null; at = parent(at)) {
      ASTNode above = parent(at);
      List<ASTNode> definitions = List.of();
      if (above.getType() == HiveParser.TOK_CTE) {
        definitions = new ArrayList<>(children(above));
        definitions.remove(at);
      } else if (at.getType() != HiveParser.TOK_CTE) {
        definitions = find(above, HiveParser.TOK_CTE).map(HiveSyntax::children).orElse(List.of());
      }
      if (definitions.stream().anyMatch(each -> identifier(child(each, 1)).equals(table.table()))) {
        return true;
      }
    }
    return false;
  }

  private void freeze(ASTNode node) {
    Base base = tables.apply(HiveSyntax.table(child(node, 0)));
    String name =
        StatementText.quoted(base.name.database()) + "." + StatementText.quoted(base.name.table());
    Optional<ASTNode> written = find(node, HiveParser.Identifier);
    String alias = written.map(HiveSyntax::identifier).orElse(base.name.table());
    ASTNode query = queryOf(node);
    List<ASTNode> stars =
        descendants(query).stream()
            .filter(star -> isStarOf(star, alias) && queryOf(star).equals(query))
            .toList();
    Set<String> words =
        descendants(query).stream()
            .filter(word -> word.getType() == HiveParser.Identifier)
            .map(HiveSyntax::identifier)
            .collect(Collectors.toSet());
    boolean alone = parent(node).getType() == HiveParser.TOK_FROM;
    // A subquery would hide the virtual columns.
    boolean virtual = !Collections.disjoint(words, VIRTUAL_COLUMNS);
    if (virtual || (alone && !isInExpression(query))) {
      text.replace(child(node, 0), name);
      stars.forEach(star -> expandStar(star, alone, alias, base));
      return;
    }
    List<String> read =
        base.columns.stream().filter(column -> !stars.isEmpty() || words.contains(column)).toList();
    // What stands between the table's name and its alias, such as a sample, goes with the table.
    String clauses =
        text.between(child(node, 0), written.orElse(null), node)
            .replaceFirst("(?i)\\bas\\s*$", "")
            .stripTrailing();
    text.replace(
        node,
        "(SELECT %s FROM %s%s) %s"
            .formatted(
                list("", read.isEmpty() ? base.columns.subList(0, 1) : read),
                name,
                clauses,
                StatementText.quoted(alias)));
  }

  private void expandStar(ASTNode star, boolean alone, String alias, Base base) {
    boolean inCall = star.getType() == HiveParser.TOK_FUNCTIONSTAR;
    if (!alone && (inCall || star.getChildCount() == 0)) {
      throw new UsageException(
          "Cannot have both a bare * and a virtual column in a view that joins. Put each table's name before the star.");
    }
    String columns = list(StatementText.quoted(alias) + ".", base.columns);
    if (inCall) {
      text.replaceStar(star, columns);
    } else {
      text.replace(star, columns);
    }
  }

  private static boolean isStarOf(ASTNode node, String alias) {
    if (node.getType() == HiveParser.TOK_FUNCTIONSTAR) {
      return !identifier(child(node, 0)).equals("count");
    }
    return node.getType() == HiveParser.TOK_ALLCOLREF
        && (node.getChildCount() == 0 || HiveSyntax.table(child(node, 0)).table().equals(alias));
  }

  /** There, a new column would take the place of an outer query's column of the same name. */
  private static boolean isInExpression(ASTNode query) {
    return query.getParent() != null && parent(query).getType() == HiveParser.TOK_SUBQUERY_EXPR;
  }

  private static boolean isCall(ASTNode node) {
    return (node.getType() == HiveParser.TOK_FUNCTION
            || node.getType() == HiveParser.TOK_FUNCTIONDI
            || node.getType() == HiveParser.TOK_FUNCTIONSTAR)
        && child(node, 0).getType() == HiveParser.Identifier;
  }

  private static ASTNode queryOf(ASTNode node) {
    ASTNode at = node;
    while (at.getType() != HiveParser.TOK_QUERY) {
      at = parent(at);
    }
    return at;
  }

  private static ASTNode parent(ASTNode node) {
    return (ASTNode) node.getParent();
  }

  private static String list(String prefix, List<String> names) {
    return names.stream()
        .map(name -> prefix + StatementText.quoted(name))
        .collect(Collectors.joining(", "));
  }
}
