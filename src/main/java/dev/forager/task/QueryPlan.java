package dev.forager.task;

import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.stage.StagePlan;
import java.io.Serializable;
import java.util.List;

/**
 * What the tasks of a statement compute.
 *
 * @param outputs as the optimizer left them, before they were cut into stages
 */
public record QueryPlan(
    Environment environment, List<Source> sources, List<Relation> outputs, StagePlan stages)
    implements Serializable {
  public QueryPlan {
    sources = List.copyOf(sources);
    outputs = List.copyOf(outputs);
  }

  public QueryPlan withEnvironment(Environment other) {
    return new QueryPlan(other, sources, outputs, stages);
  }
}
