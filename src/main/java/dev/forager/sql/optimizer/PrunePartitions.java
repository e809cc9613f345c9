package dev.forager.sql.optimizer;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Source;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Drops the partitions from which no row can reach an output. */
record PrunePartitions(Functions functions) implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return new LogicalPlan(
        IntStream.range(0, plan.sources().size()).mapToObj(i -> pruned(plan, i)).toList(),
        plan.outputs());
  }

  private Source pruned(LogicalPlan plan, int index) {
    Source source = plan.sources().get(index);
    if (source.partitionKeys().isEmpty()) {
      return source;
    }
    Predicate<List<String>> needed =
        PartitionPruner.filter(index, source, plan.outputs(), functions);
    return source.withParts(
        source.parts().stream().filter(part -> needed.test(part.values())).toList());
  }
}
