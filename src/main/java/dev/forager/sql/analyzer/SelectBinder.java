package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.forager.error.UsageException;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.query.Query.Item;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/**
 * Binds what a {@code SELECT} does with the rows of its {@code FROM} clause, a clause at a time.
 */
final class SelectBinder {
  private final Query.Select select;
  private final Subqueries subqueries;
  private final List<ASTNode> items;

  SelectBinder(Query.Select select, Subqueries subqueries) {
    this.select = select;
    this.subqueries = subqueries;
    this.items = select.items().stream().map(Item::value).toList();
  }

  /** The result's columns, followed by those of the correlation. */
  Relation bind(Resolver from, Correlation given) {
    if (select.where() != null) {
      subqueries.filter(from, select.where());
    }
    List<ASTNode> late = new ArrayList<>(items);
    late.addAll(select.ordering().values());
    late.addAll(select.windows().values());
    Stream.ofNullable(select.qualify()).forEach(late::add);
    Resolver rows = new Grouping(select, subqueries).bind(from, late, given);
    Correlation correlation = rows.equals(from) ? given : given.from(0);
    ASTNode having = select.having();
    if (having != null) {
      rows.withAliases(SelectList.aliases(select, rows), () -> subqueries.filter(rows, having));
    }
    subqueries.attach(rows, late);
    rows.withAliases(
        SelectList.aliases(select, rows),
        () -> new Windows(select.windows(), correlation).attach(rows, late));
    return finish(rows, SelectList.of(select.items(), rows), correlation);
  }

  private Relation finish(Resolver given, SelectList chosen, Correlation correlation) {
    Resolver rows = given;
    SelectList list = chosen;
    ASTNode qualify = select.qualify();
    if (qualify != null) {
      SelectList named = list.asColumnsOf(given);
      given.filter(given.withAliases(named::named, () -> given.condition(qualify)));
      list = named;
    }
    Correlation outer = correlation;
    if (select.distinct()) {
      List<Expression> keys =
          Stream.concat(list.values().stream(), outer.columns().stream()).toList();
      Relation groups = Shapes.aggregate(rows.relation(), keys, List.of());
      rows = rows.grouped(groups, keys);
      outer = outer.from(list.values().size());
      list = new SelectList(groups.columnValues().subList(0, list.values().size()), list.columns());
    }
    Query.TransformClause script = select.script();
    if (script != null) {
      if (!outer.columns().isEmpty()) {
        throw unsupported(
            select.at(), "TRANSFORM in a subquery that uses the outer query's columns");
      }
      Relation made =
          new Relation.Transform(
              list.of(rows.relation()),
              script.command(),
              script.input(),
              script.output(),
              script.columns());
      if (select.ordering().values().isEmpty()) {
        return limited(made);
      }
      rows = rows.of(Scope.of(made, ""));
      list = new SelectList(made.columnValues(), made.columns());
    }
    if (outer.columns().isEmpty() && select.ordering().values().isEmpty()) {
      return limited(list.of(rows.relation()));
    }
    return ordered(rows, list.asColumnsOf(rows), outer);
  }

  private Relation limited(Relation rows) {
    Query.Limit limit = select.limit();
    return limit == null ? rows : new Relation.Limit(rows, limit.offset(), limit.rows());
  }

  private Relation ordered(Resolver rows, SelectList list, Correlation outer) {
    rows.prefer(list.byName());
    List<Expression> distribution =
        select.ordering().distribution().stream().map(node -> key(node, rows, list)).toList();
    List<SortKey> order =
        select.ordering().order().stream()
            .map(item ->
                new SortKey(
                    key(item.value(), rows, list),
                    item.descending(),
                    item.nullsFirst(rows.functions().settings())))
            .toList();
    Query.Limit limit = select.limit();
    if (outer.columns().isEmpty()) {
      // As in Hive, a LIMIT takes the first rows of all tasks together.
      boolean isTotal = limit != null && !order.isEmpty();
      return list.of(
          limited(new Relation.Sort(rows.relation(), isTotal ? List.of() : distribution, order)));
    }
    if (limit != null) {
      rows.advance(Shapes.numbered(rows.relation(), outer.columns(), order));
      Syntax number = new Syntax.Input(rows.columns().size() - 1);
      Syntax last = Terms.bigint(LongMath.saturatedAdd(limit.offset(), limit.rows())).syntax();
      rows.filter(rows.typed(Terms.operator(">", number, Terms.bigint(limit.offset()).syntax())));
      rows.filter(rows.typed(Terms.operator("<=", number, last)));
    }
    return list.followedBy(outer.columns(), rows.columns()).of(rows.relation());
  }

  /** A number is a position in the list. */
  private Expression key(ASTNode node, Resolver rows, SelectList list) {
    OptionalInt position = CallSyntax.position(node);
    if (position.isEmpty()) {
      // After DISTINCT, a window can only be meant as the item that has it.
      int item =
          select.distinct()
                  && CallSyntax.hasWindow(node)
                  && items.stream().noneMatch(CallSyntax::isStar)
              ? Lists.transform(items, ASTNode::toStringTree).indexOf(node.toStringTree())
              : -1;
      return item < 0 ? rows.expression(node) : list.values().get(item);
    }
    if (position.getAsInt() < 1 || position.getAsInt() > list.values().size()) {
      throw new UsageException(
          HiveSyntax.position(node),
          "Cannot order by column %d: the SELECT has %d."
              .formatted(position.getAsInt(), list.values().size()));
    }
    return list.values().get(position.getAsInt() - 1);
  }
}
