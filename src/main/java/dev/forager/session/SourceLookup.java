package dev.forager.session;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.exec.udf.Functions;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.sql.optimizer.NamedPartitions;
import dev.forager.sql.optimizer.PartitionPruner;
import dev.forager.storage.PartitionNames;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hive.metastore.api.Table;

/** Reads from the catalog only those partitions of a source that a query's outputs may need. */
record SourceLookup(Catalog catalog, List<Relation> outputs, Functions functions) {
  /** The table as the query's source number {@code index}. */
  Source read(int index, Table table) {
    Source bare = Tables.source(catalog, table, List.of());
    if (bare.partitionKeys().isEmpty()) {
      return bare;
    }
    List<NamedPartitions> uses = NamedPartitions.in(outputs, index, bare);
    List<String> candidates = candidates(bare, uses);
    Source source =
        Tables.source(
            catalog, table, candidates.stream().filter(neededBy(outputs, index, bare)).toList());
    // Where a condition on the keys finds no partition, the input may not have arrived.
    boolean filteredOut =
        source.parts().isEmpty()
            && !candidates.isEmpty()
            && uses.stream()
                .allMatch(
                    use ->
                        candidates.stream()
                            .noneMatch(neededBy(List.of(use.underConstants()), index, bare)));
    return filteredOut ? source.asFilteredOut() : source;
  }

  private List<String> candidates(Source source, List<NamedPartitions> uses) {
    List<List<String>> patterns =
        uses.stream().flatMap(use -> use.patterns().stream()).distinct().toList();
    return patterns.stream().anyMatch(values -> values.stream().allMatch(String::isEmpty))
        ? catalog.partitionNames(source.name())
        : patterns.stream()
            .flatMap(values -> catalog.partitionNames(source.name(), values).stream())
            .distinct()
            .toList();
  }

  private Predicate<String> neededBy(List<Relation> relations, int index, Source source) {
    Predicate<List<String>> filter = PartitionPruner.filter(index, source, relations, functions);
    return name -> filter.test(PartitionNames.values(name));
  }
}
