package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static java.util.Objects.requireNonNull;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.expression.Syntax;
import dev.forager.plan.expression.WindowCall;
import dev.forager.plan.expression.WindowFrame;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.query.SelectReader;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/**
 * Binds the window functions of one {@code SELECT}. Calls over one partitioning and order share a
 * relation.
 *
 * @param named the specifications of its {@code WINDOW} clause
 */
record Windows(Map<String, ASTNode> named, Correlation correlation) {
  private static final Set<String> NEED_OVER =
      Set.of(
          "row_number",
          "rank",
          "dense_rank",
          "percent_rank",
          "cume_dist",
          "ntile",
          "lag",
          "lead",
          "first_value",
          "last_value");

  private static final Pattern MEASURABLE =
      Pattern.compile("\\w*int|float|double|decimal.*|date|timestamp");

  /** The partitioning and the order of a window. */
  private record Layout(List<Expression> partition, List<SortKey> order) {}

  static boolean needsOver(String function, Functions functions) {
    return NEED_OVER.contains(function) && !functions.isUsers(function);
  }

  /** Adds a column for each call in the expressions, inner calls first. */
  Resolver attach(Resolver rows, List<ASTNode> expressions) {
    List<ASTNode> calls = rows.unbound(expressions, node -> specificationOf(node) != null);
    if (calls.isEmpty()) {
      return rows;
    }
    attach(rows, calls.stream().flatMap(node -> children(node).stream()).toList());
    Map<Syntax, Expression> columns = new HashMap<>();
    UnaryOperator<Expression> column =
        value ->
            value.isDeterministic()
                ? columns.computeIfAbsent(Terms.normal(value.syntax()), key -> rows.column(value))
                : rows.column(value);
    Map<Layout, Map<ASTNode, WindowCall>> windows = new LinkedHashMap<>();
    for (ASTNode node : calls) {
      ASTNode specification = requireNonNull(specificationOf(node));
      Layout layout = layout(specification, rows, column);
      WindowCall call = call(node, frame(specification, layout), rows, column);
      windows
          .computeIfAbsent(layout, key -> new LinkedHashMap<>())
          .put(node, withoutRepeats(call, layout, rows));
    }
    windows.forEach((layout, own) -> {
      int next = rows.columns().size();
      rows.advance(
          new Relation.Window(
              rows.relation(), layout.partition, layout.order, List.copyOf(own.values())));
      for (ASTNode node : own.keySet()) {
        rows.bind(node, new Syntax.Input(next++));
      }
    });
    return rows;
  }

  /** In Hive, a bare {@code lag} or {@code lead} takes the window of the call around it. */
  private static @Nullable ASTNode specificationOf(ASTNode node) {
    boolean inherits = CallSyntax.is(node, "lag") || CallSyntax.is(node, "lead");
    for (ASTNode at = node; at != null; at = inherits ? (ASTNode) at.getParent() : null) {
      if (at.getType() == HiveParser.TOK_WINDOWSPEC) {
        return null;
      }
      if (CallSyntax.hasWindow(at)) {
        return find(at, HiveParser.TOK_WINDOWSPEC).orElseThrow();
      }
    }
    return null;
  }

  /** A part of a specification, or else of the one that it names. */
  private Optional<ASTNode> part(ASTNode specification, int... tokens) {
    ASTNode at = specification;
    for (int steps = 0; steps <= named.size(); steps++) {
      for (int token : tokens) {
        if (find(at, token).isPresent()) {
          return find(at, token);
        }
      }
      Optional<ASTNode> name = find(at, HiveParser.Identifier);
      if (name.isEmpty()) {
        return Optional.empty();
      }
      at = named.get(identifier(name.get()));
      if (at == null) {
        throw new UsageException(
            HiveSyntax.position(name.get()),
            "There is no window " + identifier(name.get()) + " in the WINDOW clause.");
      }
    }
    throw new UsageException(
        HiveSyntax.position(specification), "Cannot use this window: it is defined by itself.");
  }

  private Query.Ordering ordering(ASTNode specification, int depth) {
    Query.Ordering own =
        part(specification, HiveParser.TOK_PARTITIONINGSPEC)
            .map(SelectReader::ordering)
            .orElse(new Query.Ordering(List.of(), List.of()));
    ASTNode base =
        find(specification, HiveParser.Identifier)
            .map(name -> named.get(identifier(name)))
            .orElse(null);
    if (base == null || depth > named.size()) {
      return own;
    }
    Query.Ordering inherited = ordering(base, depth + 1);
    return new Query.Ordering(
        own.distribution().isEmpty() ? inherited.distribution() : own.distribution(),
        own.order().isEmpty() ? inherited.order() : own.order());
  }

  private Layout layout(ASTNode specification, Resolver rows, UnaryOperator<Expression> column) {
    Query.Ordering ordering = ordering(specification, 0);
    Stream<Expression> partition =
        ordering.distribution().stream()
            .map(rows::expression)
            .filter(value -> !value.isConstant())
            .map(column);
    return new Layout(
        Stream.concat(correlation.columns().stream(), partition).toList(),
        ordering.order().stream()
            .map(item ->
                new SortKey(
                    column.apply(rows.expression(item.value())),
                    item.descending(),
                    item.nullsFirst(rows.functions().settings())))
            .toList());
  }

  private WindowFrame frame(ASTNode specification, Layout layout) {
    ASTNode clause =
        part(specification, HiveParser.TOK_WINDOWRANGE, HiveParser.TOK_WINDOWVALUES).orElse(null);
    if (clause == null) {
      return layout.order.isEmpty()
          ? WindowFrame.WHOLE
          : new WindowFrame(true, WindowFrame.FIRST, 0);
    }
    WindowFrame frame =
        new WindowFrame(
            clause.getType() == HiveParser.TOK_WINDOWVALUES,
            distance(child(clause, 0)),
            clause.getChildCount() > 1 ? distance(child(clause, 1)) : 0);
    if (frame.start() > frame.end()
        || frame.start() == WindowFrame.LAST
        || frame.end() == WindowFrame.FIRST) {
      throw new UsageException(
          HiveSyntax.position(clause), "Cannot use this frame: it ends before it begins.");
    }
    if (frame.measuresValues() && layout.order.size() > 1) {
      throw new UsageException(
          HiveSyntax.position(clause),
          "Cannot measure a RANGE by several values. Order by one, or use ROWS.");
    }
    if (frame.measuresValues()
        && layout.order.stream()
            .noneMatch(key -> MEASURABLE.matcher(key.value().type()).matches())) {
      throw new UsageException(
          HiveSyntax.position(clause),
          "Cannot measure this RANGE: it needs ORDER BY a number, a date or a timestamp. Cast the value, or use ROWS.");
    }
    return frame;
  }

  private static long distance(ASTNode edge) {
    if (edge.getType() == HiveParser.KW_CURRENT) {
      return 0;
    }
    boolean precedes = edge.getType() == HiveParser.KW_PRECEDING;
    if (child(edge, 0).getType() == HiveParser.KW_UNBOUNDED) {
      return precedes ? WindowFrame.FIRST : WindowFrame.LAST;
    }
    // Far enough to be no limit, and near enough to add to a row's number.
    long amount = Math.min(SelectReader.wholeNumber(child(edge, 0), "A frame"), Long.MAX_VALUE / 2);
    return precedes ? -amount : amount;
  }

  private static WindowCall call(
      ASTNode node, WindowFrame frame, Resolver rows, UnaryOperator<Expression> column) {
    String function = CallSyntax.name(node).orElse("");
    UnaryOperator<Expression> operand = value -> value.isConstant() ? value : column.apply(value);
    boolean ignoresNulls =
        find(node, HiveParser.TOK_WINDOWSPEC)
            .flatMap(own -> find(own, HiveParser.TOK_IGNORE_NULLS))
            .isPresent();
    if (needsOver(function, rows.functions())) {
      WindowCall call = WindowCalls.of(function, node, frame, ignoresNulls, rows);
      return new WindowCall(call.call().mapping(operand), false, call.skipsNulls(), frame);
    }
    if (!Resolver.at(node, () -> rows.functions().isAggregate(function))) {
      throw new UsageException(
          HiveSyntax.position(node),
          "Cannot use OVER with "
              + function
              + ": it is neither an aggregate nor a window function.");
    }
    Aggregation.Wanted wanted = AggregateCalls.of(node, rows);
    return new WindowCall(wanted.call().mapping(operand), wanted.distinct(), false, frame);
  }

  /** Where a frame only grows, a value counts at its first row, which needs no set in memory. */
  private static WindowCall withoutRepeats(WindowCall call, Layout layout, Resolver rows) {
    WindowFrame frame = call.frame();
    if (!call.distinct() || frame.start() != WindowFrame.FIRST) {
      return call;
    }
    List<Expression> partition =
        Stream.concat(layout.partition.stream(), call.call().arguments().stream()).toList();
    rows.advance(Shapes.numbered(rows.relation(), partition, layout.order));
    Syntax isFirst =
        Terms.operator("=", new Syntax.Input(rows.columns().size() - 1), Terms.number(1).syntax());
    return new WindowCall(call.call().where(rows.column(rows.typed(isFirst))), false, false, frame);
  }
}
