package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.identifier;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.ddl.Macro;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.analyzer.Scope.Name;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Nesting;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one {@code SELECT} as its clauses are bound, and what their expressions mean at that
 * point. Aggregates, windows and subqueries add columns, for which their nodes then stand.
 */
final class Resolver {
  private static final int MAX_MACRO_DEPTH = 16;

  private final Functions functions;
  private final Namespace namespace;
  private final Map<ASTNode, Syntax> bound = new HashMap<>();
  private final List<Expression> pending = new ArrayList<>();
  private Scope scope;
  private List<Column> columns;

  /** After grouping: the resolver before it, and the keys that are no plain columns. */
  private @Nullable Resolver ungrouped;

  private Map<Syntax, Integer> computedKeys = Map.of();

  /** Names that go ahead of the columns' own, such as a macro's parameters. */
  private Map<String, Syntax> preferred = Map.of();

  /** Names that count where no column has them. */
  private Function<String, Optional<Syntax>> aliases = name -> Optional.empty();

  private int macroDepth;

  Resolver(Scope scope, Functions functions, Namespace namespace) {
    this.scope = scope;
    this.columns = scope.relation().columns();
    this.functions = functions;
    this.namespace = namespace;
  }

  /** A resolver for other rows, in the same statement. */
  Resolver of(Scope other) {
    return new Resolver(other, functions, namespace);
  }

  /** A resolver for rows that begin with these ones' columns, so that bound nodes stay bound. */
  Resolver widened(Scope wider) {
    Resolver next = of(wider);
    next.bound.putAll(bound);
    return next;
  }

  /** A resolver for rows whose columns begin with the values {@code keys} of these. */
  Resolver grouped(Relation groups, List<Expression> keys) {
    Map<Syntax, Integer> positions = new HashMap<>();
    for (int i = keys.size() - 1; i >= 0; i--) {
      positions.put(Terms.normal(keys.get(i).syntax()), i);
    }
    List<Name> names =
        scope.names().stream()
            .map(name ->
                name.at(positions.getOrDefault(new Syntax.Input(name.index()), Name.UNGROUPED)))
            .toList();
    Resolver next = of(new Scope(groups, names));
    keys.stream()
        .filter(Expression::isConstant)
        .forEach(key -> positions.remove(Terms.normal(key.syntax())));
    next.ungrouped = this;
    next.computedKeys = positions;
    return next;
  }

  Functions functions() {
    return functions;
  }

  Scope scope() {
    return scope.over(relation());
  }

  List<Column> columns() {
    return columns;
  }

  Relation relation() {
    if (!pending.isEmpty()) {
      int width = columns.size() - pending.size();
      scope =
          scope.over(
              Shapes.extend(scope.relation(), pending, columns.subList(width, columns.size())));
      pending.clear();
    }
    return scope.relation();
  }

  /** Goes on with a relation that is made of {@link #relation}, and begins with its columns. */
  void advance(Relation next) {
    scope = scope.over(next);
    columns = next.columns();
  }

  void filter(Expression condition) {
    advance(new Relation.Filter(relation(), condition));
  }

  /** The value as a column, which is added if need be. */
  Expression column(Expression value) {
    if (value instanceof Expression.Input) {
      return value;
    }
    if (value.inputs().anyMatch(index -> index >= columns.size() - pending.size())) {
      advance(relation());
    }
    columns = Column.concat(columns, Shapes.columnsOf(List.of(value), columns));
    pending.add(value);
    return new Expression.Input(columns.size() - 1, value.type());
  }

  void bind(ASTNode node, Syntax meaning) {
    bound.put(node, meaning);
  }

  /** The column that a node is bound to, as one with no name. */
  Optional<Name> columnOf(ASTNode node) {
    return bound.get(node) instanceof Syntax.Input column
        ? Optional.of(new Name("", "", column.index(), Scope.Visibility.OUTER))
        : Optional.empty();
  }

  /** The outermost nodes of a kind, apart from those that are bound or lie within one. */
  List<ASTNode> unbound(List<ASTNode> expressions, Predicate<ASTNode> kind) {
    return CallSyntax.outermost(expressions, kind.or(bound::containsKey)).stream()
        .filter(node -> !bound.containsKey(node))
        .toList();
  }

  void prefer(Map<String, Syntax> names) {
    preferred = names;
  }

  /** Runs work in which a name that no column has may be an alias. */
  <T> T withAliases(Function<String, Optional<Syntax>> meanings, Supplier<T> work) {
    Function<String, Optional<Syntax>> before = aliases;
    aliases = meanings;
    try {
      return work.get();
    } finally {
      aliases = before;
    }
  }

  Expression expression(ASTNode node) {
    Syntax resolved = resolve(node);
    return at(node, () -> typed(resolved));
  }

  Expression typed(Syntax syntax) {
    return functions.typed(syntax, columns);
  }

  Expression condition(ASTNode node) {
    Expression condition = expression(node);
    String type = condition.type();
    if (!type.equals("boolean") && !type.equals("void")) {
      throw new UsageException(
          HiveSyntax.position(node),
          "A condition must be true or false, but this one is "
              + type
              + ". Compare it with something.");
    }
    return condition;
  }

  Syntax resolve(ASTNode node) {
    Syntax known = bound.get(node);
    if (known != null) {
      return known;
    }
    if (scope.isColumn(node)) {
      return named(node);
    }
    Integer key = keyOf(node);
    if (key != null) {
      return new Syntax.Input(key);
    }
    checkPlace(node);
    List<Syntax> children = new ArrayList<>();
    for (ASTNode operand : Nesting.operands(node)) {
      children.addAll(
          CallSyntax.isStar(operand) ? inputs(operand, operand) : List.of(resolve(operand)));
    }
    boolean takesStar = node.getType() == HiveParser.TOK_FUNCTIONSTAR;
    if (takesStar) {
      children.addAll(inputs(CallSyntax.star(), node));
    }
    Optional<Macro> macro = CallSyntax.name(node).flatMap(namespace::macro);
    if (macro.isPresent()) {
      return expanded(macro.get(), children.subList(1, children.size()), node);
    }
    return takesStar
        ? new Syntax.Node(HiveParser.TOK_FUNCTION, "TOK_FUNCTION", children)
        : new Syntax.Node(node.getType(), node.getText(), children);
  }

  private Syntax named(ASTNode node) {
    if (node.getType() == HiveParser.TOK_TABLE_OR_COL) {
      String name = identifier(child(node, 0));
      if (preferred.containsKey(name)) {
        return preferred.get(name);
      }
      if (scope.candidates(node).stream().allMatch(found -> found.index() == Name.UNGROUPED)
          || scope.candidates(node).size() > 1) {
        Function<String, Optional<Syntax>> meanings = aliases;
        Optional<Syntax> meant = withAliases(other -> Optional.empty(), () -> meanings.apply(name));
        if (meant.isPresent()) {
          return meant.get();
        }
      }
    }
    return input(scope.column(node), node);
  }

  private List<Syntax> inputs(ASTNode star, ASTNode at) {
    return scope.expand(star).stream().map(name -> input(name, at)).toList();
  }

  Syntax input(Name name, ASTNode at) {
    if (name.index() == Name.UNGROUPED) {
      throw new UsageException(
          HiveSyntax.position(at),
          "Cannot use %s here: it is neither a key of GROUP BY or DISTINCT, nor inside an aggregate such as max(%1$s)."
              .formatted(name.column()));
    }
    return new Syntax.Input(name.index());
  }

  private @Nullable Integer keyOf(ASTNode node) {
    if (ungrouped == null || macroDepth > 0 || node.getChildCount() == 0) {
      return null;
    }
    try {
      return computedKeys.get(Terms.normal(ungrouped.resolve(node)));
    } catch (UsageException meansNothingThere) {
      return null;
    }
  }

  /** Each of these is bound beforehand wherever it may stand. */
  private void checkPlace(ASTNode node) {
    String name = CallSyntax.name(node).orElse("");
    String problem = null;
    if (CallSyntax.isSubquery(node)) {
      problem = "Cannot use a subquery here. Join its rows in the FROM clause.";
    } else if (CallSyntax.hasWindow(node)) {
      problem = "Cannot use OVER here. Compute it in a subquery, or filter by it with QUALIFY.";
    } else if (Windows.needsOver(name, functions)) {
      problem = "Cannot compute " + name + " without a window. Add OVER (ORDER BY ...).";
    } else if (!name.isEmpty() && at(node, () -> functions.isAggregate(name))) {
      problem =
          "Cannot use the aggregate "
              + name
              + " here. Compute it in a subquery, or filter by it with HAVING.";
    } else if (node.getType() == HiveParser.TOK_FUNCTIONDI) {
      problem = "Cannot use DISTINCT in " + name + ": it is not an aggregate.";
    }
    if (problem != null) {
      throw new UsageException(HiveSyntax.position(node), problem);
    }
  }

  private Syntax expanded(Macro macro, List<Syntax> arguments, ASTNode call) {
    if (arguments.size() != macro.parameters().size() || macroDepth == MAX_MACRO_DEPTH) {
      throw new UsageException(
          HiveSyntax.position(call),
          macroDepth == MAX_MACRO_DEPTH
              ? "Cannot expand %s: macros call one another over %d deep."
                  .formatted(macro.name(), MAX_MACRO_DEPTH)
              : "Cannot call %s with %d arguments: it takes %d."
                  .formatted(macro.name(), arguments.size(), macro.parameters().size()));
    }
    Map<String, Syntax> parameters = new HashMap<>();
    for (Column parameter : macro.parameters()) {
      Syntax argument = arguments.get(parameters.size());
      Expression value = at(call, () -> typed(argument)).as(parameter.type());
      // The body may use a parameter twice, and must see one value.
      parameters.put(parameter.name(), (value.isDeterministic() ? value : column(value)).syntax());
    }
    Map<String, Syntax> outside = preferred;
    Scope whole = scope();
    preferred = parameters;
    scope = new Scope(whole.relation(), List.of());
    macroDepth++;
    try {
      return resolve(macro.body());
    } finally {
      macroDepth--;
      preferred = outside;
      scope = whole.over(scope.relation());
    }
  }

  /** Type errors know no position of their own. */
  static <T> T at(ASTNode node, Supplier<T> typing) {
    try {
      return typing.get();
    } catch (UsageException e) {
      throw e.at(HiveSyntax.position(node));
    }
  }
}
