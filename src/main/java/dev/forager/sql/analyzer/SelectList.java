package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.identifier;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Settings;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.query.Query.Item;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** The items of a {@code SELECT}, bound. */
record SelectList(List<Expression> values, List<Column> columns) {
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

  /** A table function as the only item also advances the rows. */
  static SelectList of(List<Item> items, Resolver rows) {
    Item first = items.get(0);
    if (items.size() == 1 && isTableFunction(first.value(), rows)) {
      Relation.Generate both = generate(rows, first.value(), first.names(), false);
      rows.advance(both);
      return new SelectList(
          both.columnValues().subList(both.input().columns().size(), both.columns().size()),
          both.generated());
    }
    List<Expression> values = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (Item item : items) {
      Optional<List<Scope.Name>> many = expansion(item.value(), rows);
      if (many.isPresent()) {
        for (Scope.Name name : many.get()) {
          values.add(rows.typed(rows.input(name, item.value())));
          columns.add(new Column(name.column(), values.get(values.size() - 1).type()));
        }
      } else if (isTableFunction(item.value(), rows) || item.names().size() > 1) {
        throw new UsageException(
            HiveSyntax.position(item.value()),
            "A table function must be the only item of its SELECT. Use LATERAL VIEW instead.");
      } else {
        Expression value = rows.expression(item.value());
        columns.add(new Column(nameOf(item, values.size(), items), value.type()));
        values.add(value);
      }
    }
    if (columns.isEmpty()) {
      throw new UsageException("SELECT * needs a FROM clause.");
    }
    return new SelectList(values, columns);
  }

  /** The columns of a star, or of a regex in backticks where the settings make it one. */
  private static Optional<List<Scope.Name>> expansion(ASTNode value, Resolver rows) {
    if (CallSyntax.isStar(value)) {
      return Optional.of(rows.scope().expand(value));
    }
    boolean qualified = CallSyntax.isQualified(value);
    Settings settings = rows.functions().compiler().environment().settings();
    if ((!qualified && value.getType() != HiveParser.TOK_TABLE_OR_COL)
        || !settings
            .text("hive.support.quoted.identifiers")
            .orElse("")
            .strip()
            .equalsIgnoreCase("none")) {
      return Optional.empty();
    }
    String regex = child(value, value.getChildCount() - 1).getText().replace("`", "");
    if (PLAIN_NAME.matcher(regex).matches()) {
      return Optional.empty();
    }
    ASTNode star = CallSyntax.star();
    if (qualified) {
      star.addChild((ASTNode) child(value, 0).dupNode());
      child(star, 0).addChild(child(child(value, 0), 0).dupNode());
    }
    try {
      Predicate<String> wanted =
          Pattern.compile(regex, Pattern.CASE_INSENSITIVE).asMatchPredicate();
      return Optional.of(
              rows.scope().expand(star).stream()
                  .filter(name -> wanted.test(name.column()))
                  .toList())
          .filter(found -> !found.isEmpty());
    } catch (PatternSyntaxException isAName) {
      return Optional.empty();
    }
  }

  private static String nameOf(Item item, int position, List<Item> all) {
    if (!item.names().isEmpty()) {
      return item.names().get(0);
    }
    ASTNode value = item.value();
    return value.getType() == HiveParser.TOK_TABLE_OR_COL || value.getType() == HiveParser.DOT
        ? identifier(child(value, value.getChildCount() - 1))
        : "_c"
            + position
            + (all.stream().anyMatch(other -> other.names().contains("_c" + position)) ? "_1" : "");
  }

  private static boolean isTableFunction(ASTNode value, Resolver rows) {
    return CallSyntax.name(value).filter(rows.functions()::isTableFunction).isPresent();
  }

  static Relation.Generate generate(
      Resolver rows, ASTNode call, List<String> names, boolean outer) {
    String function = CallSyntax.name(call).orElse("");
    List<Syntax> arguments = ((Syntax.Node) rows.resolve(call)).operands();
    Relation.Generate.TableCall typed =
        Resolver.at(call, () -> rows.functions().typed(function, arguments, rows.columns()));
    return new Relation.Generate(
        rows.relation(), typed.withColumns(Shapes.rename(typed.columns(), names, call)), outer);
  }

  /** What each name after {@code AS} means for these rows, before the list is bound. */
  static Function<String, Optional<Syntax>> aliases(Query.Select select, Resolver rows) {
    return name ->
        select.items().stream()
            .filter(item -> item.names().equals(List.of(name)))
            .findFirst()
            .map(item -> rows.resolve(item.value()));
  }

  /** The same list, with each value computed once as a column of the rows. */
  SelectList asColumnsOf(Resolver rows) {
    return new SelectList(values.stream().map(rows::column).toList(), columns);
  }

  SelectList followedBy(List<Expression> more, List<Column> input) {
    return new SelectList(
        Stream.concat(values.stream(), more.stream()).toList(),
        Column.concat(columns, Shapes.columnsOf(more, input)));
  }

  /** The values under their names, apart from those that two different ones share. */
  Map<String, Syntax> byName() {
    SetMultimap<String, Syntax> meanings = HashMultimap.create();
    for (int i = 0; i < values.size(); i++) {
      meanings.put(columns.get(i).name(), values.get(i).syntax());
    }
    return meanings.entries().stream()
        .filter(entry -> meanings.get(entry.getKey()).size() == 1)
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  Optional<Syntax> named(String name) {
    return Optional.ofNullable(byName().get(name));
  }

  Relation of(Relation rows) {
    boolean unchanged =
        rows instanceof Relation.Values
            && columns.equals(rows.columns())
            && values.equals(rows.columnValues());
    return unchanged ? rows : new Relation.Project(rows, values, columns);
  }
}
