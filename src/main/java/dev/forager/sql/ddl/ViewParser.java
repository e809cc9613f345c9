package dev.forager.sql.ddl;

import static dev.forager.sql.ddl.Clauses.allowOnly;
import static dev.forager.sql.ddl.Clauses.has;
import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.descendants;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static dev.forager.sql.syntax.HiveSyntax.literal;
import static dev.forager.sql.syntax.HiveSyntax.position;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.ColumnDefinition;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Macro;
import dev.forager.plan.ddl.ViewQuery;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.sql.syntax.StatementText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Reads the statements on views and macros. */
final class ViewParser {
  private ViewParser() {}

  static Ddl create(ASTNode node, String text) {
    allowOnly(
        node,
        1,
        "partitioned views",
        HiveParser.TOK_ORREPLACE,
        HiveParser.TOK_IFNOTEXISTS,
        HiveParser.TOK_TABCOLNAME,
        HiveParser.TOK_TABLECOMMENT,
        HiveParser.TOK_TABLEPROPERTIES,
        HiveParser.TOK_QUERY);
    boolean orReplace = has(node, HiveParser.TOK_ORREPLACE);
    boolean ifNotExists = has(node, HiveParser.TOK_IFNOTEXISTS);
    if (orReplace && ifNotExists) {
      throw new UsageException("Cannot have both OR REPLACE and IF NOT EXISTS. Leave one out.");
    }
    List<Ddl.ViewColumn> columns =
        find(node, HiveParser.TOK_TABCOLNAME).map(HiveSyntax::children).orElse(List.of()).stream()
            .map(column ->
                new Ddl.ViewColumn(
                    identifier(child(column, 0)),
                    column.getChildCount() > 2 ? literal(child(column, 2)) : null))
            .toList();
    ColumnDefinition.checkNames(columns.stream().map(Ddl.ViewColumn::name));
    Map<String, String> properties = new HashMap<>();
    find(node, HiveParser.TOK_TABLECOMMENT)
        .ifPresent(comment -> properties.put("comment", literal(child(comment, 0))));
    find(node, HiveParser.TOK_TABLEPROPERTIES)
        .map(Clauses::tableProperties)
        .ifPresent(properties::putAll);
    return new Ddl.CreateView(
        Clauses.newName(child(node, 0)),
        orReplace,
        ifNotExists,
        columns,
        Map.copyOf(properties),
        query(node, text));
  }

  static Ddl alter(ASTNode node, String text) {
    TableReference view = HiveSyntax.table(child(node, 0));
    ASTNode change = child(node, 1);
    return switch (change.getType()) {
      case HiveParser.TOK_ALTERVIEW_AS -> new Ddl.AlterViewQuery(view, query(change, text));
      case HiveParser.TOK_ALTERVIEW_RENAME ->
          new Ddl.RenameView(view, Clauses.newName(child(change, 0)));
      case HiveParser.TOK_ALTERVIEW_PROPERTIES ->
          new Ddl.SetViewProperties(view, Map.copyOf(Clauses.tableProperties(change)));
      case HiveParser.TOK_ALTERVIEW_DROPPROPERTIES ->
          new Ddl.UnsetViewProperties(
              view, Clauses.propertyNames(change), has(change, HiveParser.TOK_IFEXISTS));
      default -> throw unsupported(node, "partitioned views");
    };
  }

  private static ViewQuery query(ASTNode parent, String text) {
    ASTNode query = child(parent, parent.getChildCount() - 1);
    return new ViewQuery(new StatementText(text).from(query), query);
  }

  static Ddl createMacro(ASTNode node) {
    String name = identifier(child(node, 0));
    List<Column> parameters =
        find(node, HiveParser.TOK_TABCOLLIST).map(Clauses::fields).orElse(List.of()).stream()
            .map(field -> new Column(field.name(), field.type()))
            .toList();
    List<String> names = parameters.stream().map(Column::name).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw new UsageException("Cannot give two parameters of a macro the same name. Rename one.");
    }
    ASTNode body = child(node, node.getChildCount() - 1);
    for (ASTNode part : descendants(body)) {
      int type = part.getType();
      if (type == HiveParser.TOK_SUBQUERY_EXPR
          || type == HiveParser.TOK_WINDOWSPEC
          || type == HiveParser.TOK_FUNCTIONSTAR) {
        throw new UsageException(
            position(part),
            "Cannot have a subquery, a window or a star in a macro: it sees only its parameters. Use a view.");
      }
      if (type == HiveParser.TOK_TABLE_OR_COL && !names.contains(identifier(child(part, 0)))) {
        throw new UsageException(
            position(part),
            "Cannot read %s in this macro: it is no parameter. Add it to them, with its type."
                .formatted(Printable.of(identifier(child(part, 0)))));
      }
    }
    return new Ddl.CreateMacro(new Macro(name, parameters, body));
  }
}
