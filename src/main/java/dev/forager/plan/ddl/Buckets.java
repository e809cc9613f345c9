package dev.forager.plan.ddl;

import java.util.List;

/** {@code CLUSTERED BY (columns) SORTED BY (order) INTO count BUCKETS}. */
public record Buckets(List<String> columns, List<SortedColumn> order, int count) {
  /** {@code NOT CLUSTERED}, as the metastore spells it. */
  public static final Buckets NONE = new Buckets(List.of(), List.of(), -1);

  public record SortedColumn(String name, boolean ascending) {}
}
