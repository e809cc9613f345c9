package dev.forager.sql.analyzer;

import dev.forager.plan.Bucketing;
import dev.forager.plan.Source;
import dev.forager.plan.TableReference;
import dev.forager.plan.View;
import dev.forager.plan.ddl.Macro;
import java.util.Optional;

/** What the names in a query stand for. */
public interface Namespace {
  /** A table, without its partitions. */
  Source table(TableReference name);

  default Optional<View> view(TableReference name) {
    return Optional.empty();
  }

  default Optional<Macro> macro(String name) {
    return Optional.empty();
  }

  default Optional<Bucketing> bucketing(TableReference table) {
    return Optional.empty();
  }

  /** Whether a load takes only the new lines of this source, while a lookup needs all of them. */
  default boolean isIncremental(Source source) {
    return false;
  }
}
