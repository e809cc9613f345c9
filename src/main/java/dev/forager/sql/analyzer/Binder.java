package dev.forager.sql.analyzer;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.analyzer.Query.From;
import dev.forager.sql.analyzer.Scope.Name;
import dev.forager.sql.analyzer.Scope.Visibility;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Turns one statement's query into relations, and collects the sources that they scan. */
public final class Binder {
  /** {@code WITH} names that use one another twice double the query at each step. */
  private static final int MAX_SELECTS = 1000;

  private final Function<TableReference, Source> tables;
  private final Functions functions;
  private final Projections projections;
  private final List<Source> sources = new ArrayList<>();

  /** A table is read once however often it is named, but each lookup reads for itself. */
  private Map<TableName, Integer> scanned = new HashMap<>();

  private int selects;

  public Binder(Function<TableReference, Source> tables, Functions functions) {
    this.tables = tables;
    this.functions = functions;
    this.projections = new Projections(functions);
  }

  /** One relation for each of the query's selects. */
  public List<Relation> bind(Query query) {

    if (++selects > MAX_SELECTS) {
      throw new UsageException("This query expands to more than " + MAX_SELECTS + " SELECTs.");
    }
    Scope input = scope(query.from());
    return query.selects().stream().map(select -> projections.select(input, select)).toList();
  }

  /** The sources of all that was bound, in the order of their numbers. */
  public List<Source> sources() {
    return List.copyOf(sources);
  }

  private Scope scope(From from) {
    if (from instanceof Query.Table table) {
      return Scope.of(scan(tables.apply(table.table())), table.alias());
    }
    if (from instanceof Query.Subquery subquery) {
      Relation rows = bind(subquery.query()).get(0);
      List<Column> named = Projections.rename(rows.columns(), subquery.names(), subquery.at());
      return Scope.of(Projections.convert(rows, named), subquery.alias());
    }
    if (from instanceof Query.Union union) {
      return Scope.of(union(union), union.alias());
    }
    if (from instanceof Query.Values values) {
      return Scope.of(values(values), "");
    }
    if (from instanceof Query.LateralView view) {
      return lateralView(view);
    }
    if (from instanceof Query.Join join) {
      return join(join);
    }
    return Scope.of(noTable(), "");
  }

  private static Relation noTable() {
    return new Relation.Values(List.of(List.of()), List.of());
  }

  private Relation scan(Source source) {
    int number = scanned.computeIfAbsent(source.name(), name -> sources.size());
    if (number == sources.size()) {
      sources.add(source);
    }
    return new Relation.Scan(number, source.scannedColumns());
  }

  private Relation union(Query.Union union) {
    List<Relation> branches = union.branches().stream().map(query -> bind(query).get(0)).toList();
    List<Column> common =
        commonColumns(
            branches.stream().map(Relation::columns).toList(), union.at(), Optional.empty());
    return new Relation.Union(
        branches.stream().map(branch -> Projections.convert(branch, common)).toList());
  }

  /** Cells keep their own types until it is known what they go into: see {@code convert}. */
  private Relation values(Query.Values values) {
    Scope empty = Scope.of(noTable(), "");
    List<List<Expression>> rows = new ArrayList<>();
    List<List<Column>> types = new ArrayList<>();
    for (List<ASTNode> cells : values.rows()) {
      List<Expression> row = new ArrayList<>();
      List<Column> columns = new ArrayList<>();
      for (ASTNode cell : cells) {
        Expression value = projections.expression(empty, cell);
        row.add(value);
        columns.add(new Column("col" + row.size(), value.type()));
      }
      rows.add(row);
      types.add(columns);
    }
    List<Column> columns = commonColumns(types, values.at(), Optional.of("string"));
    return Projections.values(rows, Projections.rename(columns, values.names(), values.at()));
  }

  private List<Column> commonColumns(
      List<List<Column>> shapes, ASTNode at, Optional<String> whenApart) {
    List<Column> common = new ArrayList<>(shapes.get(0));
    for (List<Column> shape : shapes) {
      if (shape.size() != common.size()) {
        throw new UsageException(
            HiveSyntax.position(at),
            "Rows of %d and of %d columns cannot be put together."
                .formatted(common.size(), shape.size()));
      }
      for (int i = 0; i < shape.size(); i++) {
        Column sofar = common.get(i);
        String next = shape.get(i).type();
        Optional<String> type =
            sofar.type().equals(next)
                ? Optional.of(next)
                : functions.commonType(sofar.type(), next).or(() -> whenApart);
        if (type.isEmpty()) {
          throw new UsageException(
              HiveSyntax.position(at),
              "Column %s is %s in one place and %s in another. Cast one of them."
                  .formatted(sofar.name(), sofar.type(), next));
        }
        common.set(i, new Column(sofar.name(), type.get()));
      }
    }
    return List.copyOf(common);
  }

  private Scope lateralView(Query.LateralView view) {
    Scope input = scope(view.input());
    Relation.Generate both = projections.generate(input, view.call(), view.names(), view.outer());
    List<Name> generated = new ArrayList<>();
    for (Column column : both.generated()) {
      generated.add(new Name(view.alias(), column.name(), generated.size(), Visibility.ALWAYS));
    }
    return input.beside(generated, both);
  }

  private Scope join(Query.Join join) {
    Scope left = scope(join.left());
    Map<TableName, Integer> outside = scanned;
    scanned = new HashMap<>();
    Scope right = scope(join.right());
    scanned = outside;

    Function<Expression, Relation> joined =
        condition ->
            new Relation.Join(
                left.relation(), right.relation(), condition, join.outer(), List.of());
    Scope both = left.beside(right.names(), joined.apply(Expression.Literal.TRUE));
    if (join.condition().getType() != HiveParser.TOK_TABCOLNAME) {
      return both.over(joined.apply(projections.condition(both, join.condition())));
    }

    // USING lists each of its columns once, and ahead of the others.
    List<Syntax> equalities = new ArrayList<>();
    List<Name> names = new ArrayList<>(both.names());
    for (ASTNode shared : HiveSyntax.children(join.condition())) {
      Name ours = left.column(shared);
      Name theirs =
          both.names().get(left.names().size() + right.names().indexOf(right.column(shared)));
      names.set(names.indexOf(theirs), theirs.as(Visibility.BY_TABLE));
      names.remove(ours);
      names.add(equalities.size(), ours);
      equalities.add(
          new Syntax.Node(
              HiveParser.EQUAL,
              "=",
              List.of(new Syntax.Input(ours.index()), new Syntax.Input(theirs.index()))));
    }
    Syntax condition =
        equalities.size() == 1
            ? equalities.get(0)
            : new Syntax.Node(HiveParser.KW_AND, "and", equalities);
    return new Scope(joined.apply(functions.typed(condition, both.relation().columns())), names);
  }
}
