package dev.forager.exec.operator;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.operator.join.HoldOperator;
import dev.forager.exec.operator.join.JoinOperator;
import dev.forager.exec.operator.join.LookupBudget;
import dev.forager.exec.udf.Determinism;
import dev.forager.exec.udf.TableFunction;
import dev.forager.plan.Expression;
import dev.forager.plan.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The running steps of some relations. One object is one step wherever it is used, as the FROM
 * clause of a multi-insert is, but relations that are merely equal share a step only if they are
 * deterministic. The lookups of joins are a second set of steps, which each task runs to the end
 * before the first set gets a row.
 */
public final class Operators implements AutoCloseable {
  private final ExpressionCompiler compiler;
  private final LookupBudget budget;
  private final Operators lookups;
  private final IdentityHashMap<Relation, Flow> flows = new IdentityHashMap<>();
  private final Map<Relation, Flow> firstOfEquals = new HashMap<>();
  private final Map<Integer, ScanOperator> scans = new LinkedHashMap<>();
  private final List<ValuesOperator> values = new ArrayList<>();
  private final List<HoldOperator> held = new ArrayList<>();
  private final List<TransformOperator> transforms = new ArrayList<>();
  private boolean emitted;
  private boolean ended;

  public Operators(ExpressionCompiler compiler) {
    this.compiler = compiler;
    this.budget = new LookupBudget(compiler.environment().settings());
    this.lookups = new Operators(compiler, budget);
  }

  private Operators(ExpressionCompiler compiler, LookupBudget budget) {
    this.compiler = compiler;
    this.budget = budget;
    this.lookups = this;
  }

  public Operators lookups() {
    return lookups;
  }

  public Flow flow(Relation relation) {
    Flow flow = flows.get(relation);
    if (flow == null) {
      Flow equal = firstOfEquals.get(relation);
      flow = equal != null && isDeterministic(relation) ? equal : build(relation);
      flows.put(relation, flow);
      firstOfEquals.putIfAbsent(relation, flow);
    }
    return flow;
  }

  private boolean isDeterministic(Relation relation) {
    return !(relation instanceof Relation.Transform)
        && !(relation instanceof Relation.Generate generate
            && compiler.determinism(generate.function()) != Determinism.DETERMINISTIC)
        && expressions(relation)
            .map(compiler::determinism)
            .allMatch(Determinism.DETERMINISTIC::equals)
        && relation.inputs().stream().allMatch(this::isDeterministic);
  }

  /** The expressions of the relation itself, without those of its inputs. */
  public static Stream<Expression> expressions(Relation relation) {
    if (relation instanceof Relation.Filter filter) {
      return Stream.of(filter.condition());
    }
    if (relation instanceof Relation.Join join) {
      return Stream.of(join.condition());
    }
    if (relation instanceof Relation.Project project) {
      return project.values().stream();
    }
    if (relation instanceof Relation.Generate generate) {
      return generate.arguments().stream();
    }
    return relation instanceof Relation.Values given
        ? given.rows().stream().flatMap(List::stream)
        : Stream.empty();
  }

  public Optional<ScanOperator> scan(int source) {
    return Optional.ofNullable(scans.get(source))
        .or(() -> Optional.ofNullable(lookups.scans.get(source)));
  }

  public boolean wantsRows() {
    return !ended && scans.values().stream().anyMatch(scan -> scan.output.wantsRows());
  }

  public void emitValues() {
    if (!emitted) {
      emitted = true;
      values.forEach(ValuesOperator::emit);
    }
  }

  /** Tells the steps that their sources have ended. */
  public void end() {
    if (!ended) {
      ended = true;
      values.forEach(step -> step.output.end());
      scans.values().forEach(scan -> scan.output.end());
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
      return scans.computeIfAbsent(scan.source(), source -> new ScanOperator(scan.columns()))
          .output;
    }
    if (relation instanceof Relation.Values rows) {
      ValuesOperator step = new ValuesOperator(rows, compiler);
      values.add(step);
      return step.output;
    }
    if (relation instanceof Relation.Union union) {
      return new UnionOperator(union.inputs().stream().map(this::flow).toList(), union.columns())
          .output;
    }
    if (relation instanceof Relation.Join join) {
      Flow right = lookups.flow(join.lookup());
      Flow left = lookups == this ? hold(flow(join.left())) : flow(join.left());
      return left.then(new JoinOperator(join, left.scope(), right, compiler, budget));
    }
    Relation.Step step = (Relation.Step) relation;
    Flow input = flow(step.input());
    return input.then(step(step, input.scope()));
  }

  private Flow hold(Flow input) {
    HoldOperator step = new HoldOperator(input.scope(), budget);
    held.add(step);
    return input.then(step);
  }

  private Operator step(Relation.Step step, InputColumns input) {
    if (step instanceof Relation.Filter filter) {
      return new FilterOperator(input, compiler.condition(filter.condition(), input));
    }
    if (step instanceof Relation.Project project) {
      return new ProjectOperator(input, project, compiler);
    }
    if (step instanceof Relation.Limit limit) {
      return new LimitOperator(input, limit.offset(), limit.rows());
    }
    if (step instanceof Relation.Generate generate) {
      TableFunction function =
          compiler.tableFunction(generate.function(), generate.arguments(), input);
      return ExplodeOperator.replaces(function)
          ? new ExplodeOperator(input, generate, function)
          : new GenerateOperator(input, generate, function);
    }
    if (step instanceof Relation.Transform transform) {
      TransformOperator script = new TransformOperator(input, transform, compiler.environment());
      transforms.add(script);
      return script;
    }
    return new CountOperator(OwnColumns.of(step.columns()));
  }
}
