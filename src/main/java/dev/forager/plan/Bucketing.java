package dev.forager.plan;

import java.io.Serializable;
import java.util.List;

/**
 * How a table spreads the rows of each partition over its files: {@code CLUSTERED BY}.
 *
 * @param columns the positions of the keys among the table's columns
 * @param version the table's {@code bucketing_version}, which chooses the hash
 * @param sortedBy the order of the rows in each file; empty if they have none
 */
public record Bucketing(List<Integer> columns, int count, int version, List<SortColumn> sortedBy)
    implements Serializable {
  /** One term of {@code SORTED BY}, with the column's position among the table's. */
  public record SortColumn(int column, boolean descending, boolean nullsFirst)
      implements Serializable {}

  public Bucketing {
    columns = List.copyOf(columns);
    sortedBy = List.copyOf(sortedBy);
  }
}
