package dev.forager.task;

import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import java.io.Serializable;
import java.util.List;

/**
 * What every task of a statement computes from its share of the input.
 *
 * @param lookups the files of lookup tables, which each task reads whole
 */
public record QueryPlan(
    Environment environment, List<Source> sources, List<Relation> outputs, List<Split> lookups)
    implements Serializable {
  public QueryPlan {
    sources = List.copyOf(sources);
    outputs = List.copyOf(outputs);
    lookups = List.copyOf(lookups);
  }

  public QueryPlan withEnvironment(Environment other) {
    return new QueryPlan(other, sources, outputs, lookups);
  }
}
