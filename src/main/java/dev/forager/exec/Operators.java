package dev.forager.exec;

import dev.forager.exec.aggregate.FinalAggregate;
import dev.forager.exec.aggregate.PartialAggregate;
import dev.forager.exec.exchange.Inbox;
import dev.forager.exec.exchange.Outbox;
import dev.forager.exec.exchange.Receiver;
import dev.forager.exec.exchange.RowReceiver;
import dev.forager.exec.exchange.RowSender;
import dev.forager.exec.exchange.SampleSender;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.exchange.TopRowSender;
import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.join.LookupJoin;
import dev.forager.exec.join.MergeJoin;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.operator.ExplodeOperator;
import dev.forager.exec.operator.FilterOperator;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.GenerateOperator;
import dev.forager.exec.operator.LimitOperator;
import dev.forager.exec.operator.Operator;
import dev.forager.exec.operator.ProjectOperator;
import dev.forager.exec.operator.ScanOperator;
import dev.forager.exec.operator.TransformOperator;
import dev.forager.exec.operator.UnionOperator;
import dev.forager.exec.operator.ValuesOperator;
import dev.forager.exec.spill.RowSorter;
import dev.forager.exec.udf.TableFunction;
import dev.forager.exec.window.WindowOperator;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Packing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The running operators of one stage. One relation object is one operator wherever it is used, as
 * the FROM clause of a multi-insert is.
 */
final class Operators implements AutoCloseable {
  /** An operator that follows a shuffle, with an inbox and a sorter for each of its inputs. */
  record Reception(Receiver receiver, List<Inbox> inboxes, List<RowSorter> sorters) {}

  private final List<Exchange> exchanges;
  private final TaskContext task;
  private final ExpressionCompiler compiler;
  private final IdentityHashMap<Relation, Flow> flows = new IdentityHashMap<>();
  private final Map<Integer, Inbox> inboxes = new HashMap<>();
  private final Map<Integer, ScanOperator> scans = new LinkedHashMap<>();
  private final List<ValuesOperator> values = new ArrayList<>();
  private final List<Runnable> closers = new ArrayList<>();
  private @Nullable Reception reception;

  Operators(List<Exchange> exchanges, TaskContext task) {
    this.exchanges = exchanges;
    this.task = task;
    this.compiler = task.compiler();
  }

  Flow flow(Relation relation) {
    Flow flow = flows.get(relation);
    if (flow == null) {
      flow = build(relation);
      flows.put(relation, flow);
    }
    return flow;
  }

  /** Makes a relation's rows go to the exchange of this number. */
  void send(Relation relation, int number) {
    Flow rows = flow(relation);
    Exchange exchange = exchanges.get(number);
    Packing packing = exchange.packing();
    LongSupplier memory = exchange.partitions() == 1 ? () -> Long.MAX_VALUE : task.memory().share();
    Outbox outbox = new Outbox(number, exchange, task.transport(), memory);
    if (exchange.content() instanceof Exchange.PartialTotals totals) {
      PartialAggregate partial =
          new PartialAggregate(packing, totals.calls(), rows.scope(), outbox, task);
      closers.add(partial::close);
      rows.add(partial);
    } else if (!(exchange.content() instanceof Exchange.PlainRows plain)) {
      rows.add(new SampleSender(packing, rows.scope(), outbox, task));
    } else if (packing.keys().isEmpty() || plain.equals(Exchange.PlainRows.ALL)) {
      rows.add(new RowSender(exchange, plain.limit(), rows.scope(), outbox, task));
    } else {
      TopRowSender top = new TopRowSender(packing, plain.limit(), rows.scope(), outbox, task);
      closers.add(top::close);
      rows.add(top);
    }
  }

  Map<Integer, ScanOperator> scans() {
    return scans;
  }

  List<ValuesOperator> values() {
    return values;
  }

  Map<Integer, Inbox> inboxes() {
    return inboxes;
  }

  Optional<Reception> reception() {
    return Optional.ofNullable(reception);
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }

  private Flow build(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      return scans
          .computeIfAbsent(scan.source(), source -> new ScanOperator(scan.columns()))
          .output();
    }
    if (relation instanceof Relation.Values rows) {
      ValuesOperator operator = new ValuesOperator(rows, compiler);
      values.add(operator);
      return operator.output();
    }
    if (relation instanceof Relation.Union union) {
      return new UnionOperator(union.inputs().stream().map(this::flow).toList(), union.columns())
          .output();
    }
    if (relation instanceof Join join) {
      return join(join);
    }
    if (relation instanceof Relation.Received) {
      return receive(new RowReceiver(inbox(relation)), List.of(relation));
    }
    if (relation instanceof Relation.Aggregate aggregate) {
      FinalAggregate operator = new FinalAggregate(aggregate, task);
      closers.add(operator::close);
      return receive(operator, relation.inputs());
    }
    if (relation instanceof Relation.Window window) {
      WindowOperator operator = new WindowOperator(window, inbox(window.input()), task);
      closers.add(operator::close);
      return receive(operator, relation.inputs());
    }
    Relation.Unary unary = (Relation.Unary) relation;
    Flow input = flow(unary.input());
    return input.then(operator(unary, input.scope()));
  }

  private Flow join(Join join) {
    Inbox right = inbox(join.right());
    if (right.exchange().isBroadcast()) {
      Flow left = flow(join.left());
      LookupJoin lookup = new LookupJoin(join, left.scope(), right, task);
      closers.add(lookup::close);
      return left.then(lookup);
    }
    MergeJoin merge = new MergeJoin(join, inbox(join.left()), right, task);
    closers.add(merge::close);
    return receive(merge, join.inputs());
  }

  private Inbox inbox(Relation relation) {
    if (!(relation instanceof Relation.Received received)) {
      throw new IllegalArgumentException("Operators run only what has been cut into stages");
    }
    return inboxes.computeIfAbsent(
        received.exchange(), number -> new Inbox(number, exchanges.get(number), task));
  }

  private Flow receive(Receiver receiver, List<Relation> inputs) {
    List<RowSorter> sorters =
        inputs.stream().map(input -> new RowSorter(task.memory().share())).toList();
    sorters.forEach(sorter -> closers.add(sorter::close));
    reception = new Reception(receiver, inputs.stream().map(this::inbox).toList(), sorters);
    return receiver.output();
  }

  /** The table of the operators that stream one input. */
  private Operator operator(Relation.Unary relation, InputColumns input) {
    if (relation instanceof Relation.Filter filter) {
      return new FilterOperator(input, compiler.condition(filter.condition(), input));
    }
    if (relation instanceof Relation.Project project) {
      return new ProjectOperator(input, project, compiler);
    }
    if (relation instanceof Relation.Limit limit) {
      return new LimitOperator(input, limit.offset(), limit.rows());
    }
    if (relation instanceof Relation.Generate generate) {
      TableFunction function = compiler.tableFunction(generate.call(), input);
      return ExplodeOperator.replaces(function)
          ? new ExplodeOperator(input, generate, function)
          : new GenerateOperator(input, generate, function);
    }
    if (relation instanceof Relation.Transform transform) {
      TransformOperator script = new TransformOperator(input, transform, compiler.environment());
      closers.add(script::close);
      return script;
    }
    throw new IllegalArgumentException("No operator runs " + relation.getClass().getSimpleName());
  }
}
