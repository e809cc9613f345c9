package dev.forager.query.step;

import dev.forager.plan.Expression;
import dev.forager.plan.Relation;
import dev.forager.query.expression.Determinism;
import dev.forager.query.expression.ExpressionCompiler;
import dev.forager.query.expression.TableFunction;
import dev.forager.query.kernel.Scope;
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
public final class Steps implements AutoCloseable {
  private final ExpressionCompiler compiler;
  private final LookupBudget budget;
  private final Steps lookups;
  private final IdentityHashMap<Relation, Flow> flows = new IdentityHashMap<>();
  private final Map<Relation, Flow> firstOfEquals = new HashMap<>();
  private final Map<Integer, ScanStep> scans = new LinkedHashMap<>();
  private final List<ValuesStep> values = new ArrayList<>();
  private final List<HoldStep> held = new ArrayList<>();
  private final List<TransformStep> transforms = new ArrayList<>();
  private boolean emitted;
  private boolean ended;

  public Steps(ExpressionCompiler compiler) {
    this.compiler = compiler;
    this.budget = new LookupBudget(compiler.environment().settings());
    this.lookups = new Steps(compiler, budget);
  }

  private Steps(ExpressionCompiler compiler, LookupBudget budget) {
    this.compiler = compiler;
    this.budget = budget;
    this.lookups = this;
  }

  public Steps lookups() {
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

  public Optional<ScanStep> scan(int source) {
    return Optional.ofNullable(scans.get(source))
        .or(() -> Optional.ofNullable(lookups.scans.get(source)));
  }

  public boolean wantsRows() {
    return !ended && scans.values().stream().anyMatch(scan -> scan.output.wantsRows());
  }

  public void emitValues() {
    if (!emitted) {
      emitted = true;
      values.forEach(ValuesStep::emit);
    }
  }

  /** Tells the steps that their sources have ended. */
  public void end() {
    if (!ended) {
      ended = true;
      values.forEach(step -> step.output.end());
      scans.values().forEach(scan -> scan.output.end());
      // A join's inputs were built before it, so each lookup is whole before it is needed.
      held.forEach(HoldStep::release);
    }
  }

  @Override
  public void close() {
    transforms.forEach(TransformStep::close);
    lookups.transforms.forEach(TransformStep::close);
  }

  private Flow build(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      return scans.computeIfAbsent(scan.source(), source -> new ScanStep(scan.columns())).output;
    }
    if (relation instanceof Relation.Values rows) {
      ValuesStep step = new ValuesStep(rows, compiler);
      values.add(step);
      return step.output;
    }
    if (relation instanceof Relation.Union union) {
      return new UnionStep(union.inputs().stream().map(this::flow).toList(), union.columns())
          .output;
    }
    if (relation instanceof Relation.Join join) {
      Flow right = lookups.flow(join.lookup());
      Flow left = lookups == this ? hold(flow(join.left())) : flow(join.left());
      return left.then(new JoinStep(join, left.scope(), right, compiler, budget));
    }
    Relation.Step step = (Relation.Step) relation;
    Flow input = flow(step.input());
    return input.then(step(step, input.scope()));
  }

  private Flow hold(Flow input) {
    HoldStep step = new HoldStep(input.scope(), budget);
    held.add(step);
    return input.then(step);
  }

  private Step step(Relation.Step step, Scope input) {
    if (step instanceof Relation.Filter filter) {
      return new FilterStep(input, compiler.condition(filter.condition(), input));
    }
    if (step instanceof Relation.Project project) {
      return new ProjectStep(input, project, compiler);
    }
    if (step instanceof Relation.Limit limit) {
      return new LimitStep(input, limit.offset(), limit.rows());
    }
    if (step instanceof Relation.Generate generate) {
      TableFunction function =
          compiler.tableFunction(generate.function(), generate.arguments(), input);
      return ExplodeStep.replaces(function)
          ? new ExplodeStep(input, generate, function)
          : new GenerateStep(input, generate, function);
    }
    if (step instanceof Relation.Transform transform) {
      TransformStep script = new TransformStep(input, transform, compiler.environment());
      transforms.add(script);
      return script;
    }
    return new CountStep(OwnColumns.of(step.columns()));
  }
}
