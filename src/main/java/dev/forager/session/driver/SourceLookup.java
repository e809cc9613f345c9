package dev.forager.session.driver;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.sql.optimizer.NamedPartitions;
import dev.forager.sql.optimizer.Optimizer;
import dev.forager.sql.optimizer.PartitionPruner;
import dev.forager.storage.PartitionNames;
import dev.forager.table.WarehouseTable;
import java.util.List;
import java.util.function.Predicate;

/** Reads from the catalog only those partitions of a source that a query's outputs may need. */
record SourceLookup(List<Relation> outputs, Functions functions) {
  SourceLookup {
    outputs = Optimizer.withFiltersPushed(outputs);
  }

  /** The table as the query's source number {@code index}. */
  Source read(int index, WarehouseTable table) {
    Source bare = table.source(List.of());
    if (bare.partitionKeys().isEmpty()) {
      return bare;
    }
    List<NamedPartitions> uses = NamedPartitions.in(outputs, index, bare);
    List<String> candidates = candidates(table, uses);
    Source source =
        table.source(candidates.stream().filter(neededBy(outputs, index, bare)).toList());
    // Where a condition on the keys finds no partition, the input may not have arrived.
    boolean filteredOut =
        source.parts().isEmpty()
            && !candidates.isEmpty()
            && uses.stream()
                .allMatch(use ->
                    candidates.stream()
                        .noneMatch(neededBy(List.of(use.underConstants()), index, bare)));
    return filteredOut ? source.asFilteredOut() : source;
  }

  private static List<String> candidates(WarehouseTable table, List<NamedPartitions> uses) {
    List<List<String>> patterns =
        uses.stream().flatMap(use -> use.patterns().stream()).distinct().toList();
    return patterns.stream().anyMatch(values -> values.stream().allMatch(String::isEmpty))
        ? table.partitionNames(List.of())
        : patterns.stream()
            .flatMap(values -> table.partitionNames(values).stream())
            .distinct()
            .toList();
  }

  private Predicate<String> neededBy(List<Relation> relations, int index, Source source) {
    Predicate<List<String>> filter = PartitionPruner.filter(index, source, relations, functions);
    return name -> filter.test(PartitionNames.values(name));
  }
}
