package dev.forager.exec;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.operator.CountOperator;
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
import dev.forager.exec.operator.join.HoldOperator;
import dev.forager.exec.operator.join.JoinOperator;
import dev.forager.exec.operator.join.LookupBudget;
import dev.forager.exec.udf.TableFunction;
import dev.forager.plan.Relation;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The running operators of some relations. One relation object is one operator wherever it is used,
 * as the FROM clause of a multi-insert is. The lookups of joins are a second set of operators,
 * which each task runs to the end before the first set gets a row.
 */
final class Operators implements AutoCloseable {
  private final ExpressionCompiler compiler;
  private final LookupBudget budget;
  private final Operators lookups;
  private final IdentityHashMap<Relation, Flow> flows = new IdentityHashMap<>();

  private final Map<Integer, ScanOperator> scans = new LinkedHashMap<>();
  private final List<ValuesOperator> values = new ArrayList<>();
  private final List<HoldOperator> held = new ArrayList<>();
  private final List<TransformOperator> transforms = new ArrayList<>();
  private boolean emitted;
  private boolean ended;

  Operators(ExpressionCompiler compiler) {
    this.compiler = compiler;
    this.budget = new LookupBudget(compiler.environment().settings());
    this.lookups = new Operators(compiler, budget);
  }

  private Operators(ExpressionCompiler compiler, LookupBudget budget) {
    this.compiler = compiler;
    this.budget = budget;
    this.lookups = this;
  }

  Operators lookups() {
    return lookups;
  }

  Flow flow(Relation relation) {
    Flow flow = flows.get(relation);
    if (flow == null) {
      flow = build(relation);
      flows.put(relation, flow);
    }
    return flow;
  }

  Optional<ScanOperator> scan(int source) {
    return Optional.ofNullable(scans.get(source))
        .or(() -> Optional.ofNullable(lookups.scans.get(source)));
  }

  boolean wantsRows() {
    return !ended && scans.values().stream().anyMatch(scan -> scan.output().wantsRows());
  }

  void emitValues() {
    if (!emitted) {
      emitted = true;
      values.forEach(ValuesOperator::emit);
    }
  }

  /** Tells the operators that their sources have ended. */
  void end() {
    if (!ended) {
      ended = true;
      values.forEach(operator -> operator.output().end());
      scans.values().forEach(scan -> scan.output().end());
      // A join's inputs were built before it, so each lookup is whole before it is needed.
      held.forEach(HoldOperator::release);
    }
  }

  @Override
  public void close() {
    transforms.forEach(TransformOperator::close);
    lookups.transforms.forEach(TransformOperator::close);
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
    if (relation instanceof Relation.Join join) {
      Flow right = lookups.flow(join.lookup());
      Flow left = lookups == this ? hold(flow(join.left())) : flow(join.left());
      return left.then(new JoinOperator(join, left.scope(), right, compiler, budget));
    }
    Relation.Unary unary = (Relation.Unary) relation;
    Flow input = flow(unary.input());
    return input.then(operator(unary, input.scope()));
  }

  private Flow hold(Flow input) {
    HoldOperator operator = new HoldOperator(input.scope(), budget);
    held.add(operator);
    return input.then(operator);
  }

  /** The table of the operators with one input. */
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
    if (relation instanceof Relation.Count count) {
      return new CountOperator(count);
    }
    if (relation instanceof Relation.Generate generate) {
      TableFunction function = compiler.tableFunction(generate.call(), input);
      return ExplodeOperator.replaces(function)
          ? new ExplodeOperator(input, generate, function)
          : new GenerateOperator(input, generate, function);
    }
    if (relation instanceof Relation.Transform transform) {
      TransformOperator script = new TransformOperator(input, transform, compiler.environment());
      transforms.add(script);
      return script;
    }
    throw new IllegalArgumentException("No operator runs " + relation.getClass().getSimpleName());
  }
}
