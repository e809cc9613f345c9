package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import com.google.common.collect.Lists;
import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.View;
import dev.forager.plan.expression.Expression;
import dev.forager.sql.analyzer.Scope.Name;
import dev.forager.sql.analyzer.Scope.Visibility;
import dev.forager.sql.query.Query;
import dev.forager.sql.query.Query.From;
import dev.forager.sql.query.QueryReader;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Turns one statement's query into relations, and collects the sources that they scan. */
public final class Binder {
  /** {@code WITH} names that use one another twice double the query at each step. */
  private static final int MAX_SELECTS = 1000;

  private final Namespace namespace;
  private final Functions functions;
  private final List<Source> sources = new ArrayList<>();
  private final Set<TableName> openViews = new HashSet<>();

  /** A table is one source however often it is named, and so its lines count once. */
  private final Map<TableName, Integer> scanned = new HashMap<>();

  /** But each lookup reads all of an incremental table for itself. */
  private Map<TableName, Integer> withinLookup = new HashMap<>();

  private int selects;

  public Binder(Namespace namespace, Functions functions) {
    this.namespace = namespace;
    this.functions = functions;
  }

  /** One relation for each of the query's selects. */
  public List<Relation> bind(Query query) {
    Scope input = from(query);
    return query.selects().stream()
        .map(select ->
            new SelectBinder(select, subqueries(query))
                .bind(resolver(rowsOf(select, input, query)), Correlation.NONE))
        .toList();
  }

  /** The sources of all that was bound, in the order of their numbers. */
  public List<Source> sources() {
    return List.copyOf(sources);
  }

  Scope from(Query query) {
    if (++selects > MAX_SELECTS) {
      throw new UsageException("This query expands to more than " + MAX_SELECTS + " SELECTs.");
    }
    return scope(query.from(), query);
  }

  /** The rows of the {@code FROM} clause, with the select's own lateral view. */
  Scope rowsOf(Query.Select select, Scope from, Query query) {
    Query.LateralView view = select.lateralView();
    return view == null ? from : lateralView(view, from, query);
  }

  Subqueries subqueries(Query query) {
    return new Subqueries(this, query.subqueries());
  }

  /** Binds rows that only enrich or filter others. */
  <T> T asLookup(Supplier<T> binding) {
    Map<TableName, Integer> outside = withinLookup;
    withinLookup = new HashMap<>();
    T bound = binding.get();
    withinLookup = outside;
    return bound;
  }

  private Resolver resolver(Scope scope) {
    return new Resolver(scope, functions, namespace);
  }

  private Scope scope(From from, Query query) {
    if (from instanceof Query.Table table) {
      Optional<View> view = namespace.view(table.table());
      return Scope.of(
          view.isPresent() ? view(view.get(), table.table()) : scan(namespace.table(table.table())),
          table.alias());
    }
    if (from instanceof Query.Subquery subquery) {
      Relation rows = bind(subquery.query()).get(0);
      // As in Hive, a WITH clause may name only the first columns.
      List<String> names = new ArrayList<>(subquery.names());
      rows.columns().stream().skip(names.size()).map(Column::name).forEach(names::add);
      List<Column> named = Shapes.rename(rows.columns(), names, subquery.at());
      return Scope.of(Shapes.convert(rows, named), subquery.alias());
    }
    if (from instanceof Query.Sampled sampled) {
      Optional<Bucketing> buckets =
          sampled.input() instanceof Query.Table table
              ? namespace.bucketing(table.table())
              : Optional.empty();
      return TableSamples.of(resolver(scope(sampled.input(), query)), sampled.sample(), buckets);
    }
    if (from instanceof Query.SetOperation operation) {
      return Scope.of(setOperation(operation, query), operation.alias());
    }
    if (from instanceof Query.Values values) {
      return Scope.of(values(values), "");
    }
    if (from instanceof Query.LateralView view) {
      return lateralView(view, scope(view.input(), query), query);
    }
    if (from instanceof Query.Joined join) {
      return join(join, query);
    }
    return Scope.of(Shapes.noTable(), "");
  }

  private Relation scan(Source source) {
    Integer number = withinLookup.get(source.name());
    if (number == null) {
      Integer earlier = scanned.get(source.name());
      number = earlier == null || namespace.isIncremental(source) ? sources.size() : earlier;
      withinLookup.put(source.name(), number);
      scanned.putIfAbsent(source.name(), number);
    }
    if (number == sources.size()) {
      sources.add(source);
    }
    return new Relation.Scan(number, source.scannedColumns());
  }

  private Relation view(View view, TableReference use) {
    try {
      if (!openViews.add(view.name())) {
        throw new UsageException("It uses itself.");
      }
      ASTNode text = HiveSyntax.parse(view.text());
      Relation rows = bind(QueryReader.read(text, view.name().database())).get(0);
      openViews.remove(view.name());
      return Shapes.convert(
          rows, Shapes.rename(rows.columns(), Lists.transform(view.columns(), Column::name), text));
    } catch (UsageException e) {
      throw unreadable(view, use, e);
    }
  }

  /** A fault in a view's text has no place in the script but the view's name. */
  public static UsageException unreadable(View view, TableReference use, UsageException fault) {
    return new UsageException(
        use.position(), "Cannot read the view " + view.name() + ". " + fault.getMessage());
  }

  private Relation setOperation(Query.SetOperation operation, Query query) {
    boolean isUnion = operation.at().getType() == HiveParser.TOK_UNIONALL;
    List<Relation> branches = new ArrayList<>();
    for (From branch : operation.branches()) {
      Supplier<Scope> binding = () -> scope(branch, query);
      branches.add((isUnion || branches.isEmpty() ? binding.get() : asLookup(binding)).relation());
    }
    return new SetOperations(functions).of(operation.at(), branches);
  }

  /** Cells keep their own types until it is known what they go into: see {@code Shapes.convert}. */
  private Relation values(Query.Values values) {
    Resolver empty = resolver(Scope.of(Shapes.noTable(), ""));
    List<List<Expression>> rows = new ArrayList<>();
    List<List<Column>> types = new ArrayList<>();
    for (List<ASTNode> cells : values.rows()) {
      List<Expression> row = new ArrayList<>();
      List<Column> columns = new ArrayList<>();
      for (ASTNode cell : cells) {
        Expression value = empty.expression(cell);
        if (!empty.columns().isEmpty()) {
          throw unsupported(cell, "a macro with an argument that varies in VALUES");
        }
        row.add(value);
        columns.add(new Column("col" + row.size(), value.type()));
      }
      rows.add(row);
      types.add(columns);
    }
    List<Column> columns =
        new SetOperations(functions).commonColumns(types, values.at(), Optional.of("string"));
    return Shapes.values(rows, Shapes.rename(columns, values.names(), values.at()));
  }

  private Scope lateralView(Query.LateralView view, Scope rows, Query query) {
    Resolver input = resolver(rows);
    subqueries(query).attach(input, List.of(view.call()));
    Relation.Generate both = SelectList.generate(input, view.call(), view.names(), view.outer());
    List<Name> generated = new ArrayList<>();
    for (Column column : both.generated()) {
      generated.add(new Name(view.alias(), column.name(), generated.size(), Visibility.ALWAYS));
    }
    return input.scope().beside(generated, both);
  }

  private Scope join(Query.Joined join, Query query) {
    Supplier<Scope> left = () -> scope(join.left(), query);
    Supplier<Scope> right = () -> scope(join.right(), query);
    return new Joins(join, subqueries(query))
        .bind(
            resolver(join.type() == Query.JoinType.RIGHT ? asLookup(left) : left.get()),
            join.type() == Query.JoinType.RIGHT || join.type() == Query.JoinType.FULL
                ? right.get()
                : asLookup(right));
  }
}
