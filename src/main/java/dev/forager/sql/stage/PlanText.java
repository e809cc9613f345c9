package dev.forager.sql.stage;

import com.google.common.collect.Sets;
import dev.forager.error.Printable;
import dev.forager.exec.expression.ExpressionText;
import dev.forager.plan.Column;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Packing;
import dev.forager.plan.stage.Stage;
import dev.forager.plan.stage.StagePlan;
import dev.forager.storage.PartitionNames;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** What {@code EXPLAIN} prints: each stage as a tree, which its rows go up. */
public final class PlanText {
  private static final int PARTITIONS_NAMED = 5;

  private final StagePlan plan;
  private final List<Source> sources;
  private final List<String> outputs;
  private final StringBuilder text = new StringBuilder();
  private final Set<Relation> printed = Sets.newIdentityHashSet();

  private PlanText(StagePlan plan, List<Source> sources, List<String> outputs) {
    this.plan = plan;
    this.sources = sources;
    this.outputs = outputs;
  }

  /** {@code outputs} says what becomes of each output's rows. */
  public static String of(
      StagePlan plan, List<Source> sources, List<String> outputs, IntUnaryOperator tasksOfStage) {
    PlanText printer = new PlanText(plan, sources, outputs);
    for (int number = 0; number < plan.stages().size(); number++) {
      printer.line(
          0,
          "Stage %d, in %s"
              .formatted(number + 1, counted(tasksOfStage.applyAsInt(number), "task")));
      printer.stage(plan.stages().get(number));
    }
    return printer.text.toString();
  }

  private void stage(Stage stage) {
    printed.clear();
    for (Stage.Feed feed : stage.sends()) {
      line(1, sending(plan.exchanges().get(feed.target())) + " as exchange " + (feed.target() + 1));
      tree(feed.rows(), 2);
    }
    for (Stage.Feed feed : stage.outputs()) {
      line(1, outputs.get(feed.target()));
      tree(feed.rows(), 2);
    }
  }

  private static String sending(Exchange exchange) {
    Packing packing = exchange.packing();
    List<Column> input = packing.columns();
    List<SortKey> order = packing.keys().subList(packing.groupKeys(), packing.keys().size());
    String rows =
        packing.carried().isEmpty()
            ? "keys"
            : list(packing.carried(), column -> input.get(column).name());
    if (exchange.content() instanceof Exchange.PartialTotals totals && !totals.calls().isEmpty()) {
      rows = "partial " + list(totals.calls(), call -> ExpressionText.of(call, input));
    } else if (exchange.content() instanceof Exchange.PlainRows plain
        && !plain.equals(Exchange.PlainRows.ALL)) {
      rows += " of each task's first " + counted(plain.limit(), "row");
    } else if (exchange.content() instanceof Exchange.KeySample) {
      return "Broadcast a sample of " + keys(order, input);
    }
    if (exchange.isBroadcast()) {
      return "Broadcast " + rows;
    }
    String by = exchange.route() instanceof Exchange.ByRange ? " by range" : "";
    if (exchange.route() instanceof Exchange.ByValues values) {
      by = " by " + values(values.values(), input);
    } else if (packing.groupKeys() > 0) {
      by = " by " + keys(packing.keys().subList(0, packing.groupKeys()), input);
    }
    return "Shuffle "
        + rows
        + by
        + (order.isEmpty() ? "" : ", sorted by " + keys(order, input) + ",")
        + " into "
        + counted(exchange.partitions(), "partition");
  }

  private void tree(Relation relation, int depth) {
    boolean isFirst = printed.add(relation);
    Optional<String> own = describe(relation);
    if (own.isPresent()) {
      line(depth, own.get() + (isFirst ? "" : " (the same rows as above)"));
    }
    if (isFirst || own.isEmpty()) {
      relation.inputs().forEach(input -> tree(input, own.isPresent() ? depth + 1 : depth));
    }
  }

  private Optional<String> describe(Relation relation) {
    if (relation instanceof Relation.Project project) {
      List<Expression> computed =
          project.values().stream()
              .filter(value -> !(value instanceof Expression.Input) && !value.isConstant())
              .toList();
      return computed.isEmpty()
          ? Optional.empty()
          : Optional.of("Compute " + values(computed, project.input().columns()));
    }
    return Optional.of(
        relation instanceof Relation.Unary unary
            ? describe(unary, unary.input().columns())
            : describeOther(relation));
  }

  private static String describe(Relation.Unary relation, List<Column> input) {
    if (relation instanceof Relation.Filter filter) {
      return "Filter "
          + filter.condition().conjuncts().stream()
              .map(part -> ExpressionText.of(part.syntax(), input))
              .collect(Collectors.joining(" and "));
    }
    if (relation instanceof Relation.Aggregate groups) {
      return groups.calls().isEmpty()
          ? "Keep each distinct " + values(groups.keys(), input)
          : "Aggregate "
              + list(groups.calls(), call -> ExpressionText.of(call, input))
              + (groups.keys().isEmpty() ? "" : " by " + values(groups.keys(), input));
    }
    if (relation instanceof Relation.Window window) {
      return "Window " + list(window.calls(), call -> ExpressionText.of(call.call(), input));
    }
    if (relation instanceof Relation.Limit limit) {
      return "Limit " + limit.rows() + (limit.offset() == 0 ? "" : " after " + limit.offset());
    }
    return relation instanceof Relation.Generate view
        ? "Lateral view "
            + view.call().function()
            + "("
            + values(view.call().arguments(), input)
            + ")"
        : "Transform using " + ((Relation.Transform) relation).command();
  }

  private String describeOther(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      return scanning(scan);
    }
    if (relation instanceof Relation.Received received) {
      return "Receive exchange " + (received.exchange() + 1);
    }
    if (relation instanceof Join join) {
      return joining(join);
    }
    return relation instanceof Relation.Values values
        ? "Values, " + counted(values.rows().size(), "row")
        : "Union";
  }

  private String scanning(Relation.Scan scan) {
    Source source = sources.get(scan.source());
    Set<Integer> columns = plan.columnsRead().get(scan.source());
    String read =
        "Scan "
            + source.name()
            + (columns.isEmpty()
                ? ", no columns"
                : ", columns " + list(columns, column -> scan.columns().get(column).name()));
    if (source.partitionKeys().isEmpty()) {
      return read;
    }
    List<Source.Part> parts = source.parts();
    String named =
        list(
            parts.stream().limit(PARTITIONS_NAMED).toList(),
            part -> PartitionNames.name(source.partitionKeys(), part.values()));
    return read
        + "; "
        + counted(parts.size(), "partition")
        + " after pruning"
        + (parts.isEmpty() ? "" : ": " + named)
        + (parts.size() > PARTITIONS_NAMED ? ", ..." : "");
  }

  private String joining(Join join) {
    String kind =
        switch (join.kind()) {
          case INNER -> "Inner join";
          case LEFT -> "Left join";
          case FULL -> "Full join";
          case SINGLE -> "Subquery join";
          case MARK -> "Semi join";
        };
    boolean isHeld =
        plan.exchanges().get(((Relation.Received) join.right()).exchange()).isBroadcast();
    String keys =
        list(
            join.keys(),
            key ->
                values(List.of(key.left()), join.left().columns())
                    + " = "
                    + values(List.of(key.right()), join.right().columns()));
    return kind
        + (isHeld ? ", with the second side in memory" : ", merging two shuffled sides")
        + (keys.isEmpty() ? "" : ", on " + keys)
        + (join.residuals().isEmpty()
            ? ""
            : ", checking " + values(join.residuals(), join.pairColumns()));
  }

  private static String keys(List<SortKey> keys, List<Column> input) {
    return list(
        keys,
        key -> ExpressionText.of(key.value().syntax(), input) + (key.descending() ? " desc" : ""));
  }

  private static String values(List<Expression> values, List<Column> input) {
    return list(values, value -> ExpressionText.of(value.syntax(), input));
  }

  private static <T> String list(Collection<T> items, Function<T, String> spelling) {
    return items.stream().map(spelling).collect(Collectors.joining(", "));
  }

  private static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private void line(int depth, String line) {
    text.append("  ".repeat(depth)).append(Printable.of(line)).append('\n');
  }
}
