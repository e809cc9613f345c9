package dev.forager.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A table that a query reads.
 *
 * @param parts the partitions to read; a table without partition keys has one, with no values
 * @param temporary whether a location may also be a file or a glob
 * @param filteredOut whether it has partitions, but none that the query's conditions let through
 */
public record Source(
    TableName name,
    List<Column> columns,
    List<Column> partitionKeys,
    List<Part> parts,
    boolean temporary,
    boolean filteredOut)
    implements Serializable {
  public static final Column FILE_NAME = new Column("input__file__name", "string");

  /**
   * One partition. Its values are as the metastore holds them, and its columns may be older.
   *
   * @param ownProperties the SerDe properties for which it has another value than its table
   */
  public record Part(List<String> values, Descriptor descriptor, List<String> ownProperties)
      implements Serializable {
    public Part {
      values = List.copyOf(values);
      ownProperties = List.copyOf(ownProperties);
    }

    public Part(List<String> values, Descriptor descriptor) {
      this(values, descriptor, List.of());
    }
  }

  public Source {
    columns = List.copyOf(columns);
    partitionKeys = List.copyOf(partitionKeys);
    parts = List.copyOf(parts);
  }

  public Source(
      TableName name,
      List<Column> columns,
      List<Column> partitionKeys,
      List<Part> parts,
      boolean temporary) {
    this(name, columns, partitionKeys, parts, temporary, false);
  }

  /** The columns of a scanned batch: the stored ones, the partition keys, then the file's name. */
  public List<Column> scannedColumns() {
    List<Column> all = new ArrayList<>(columns);
    all.addAll(partitionKeys);
    all.add(FILE_NAME);
    return List.copyOf(all);
  }

  /** Whether the query names partitions, none of which exists. */
  public boolean missesItsPartitions() {
    return !partitionKeys.isEmpty() && parts.isEmpty() && !filteredOut;
  }

  public Source withParts(List<Part> kept) {
    return new Source(name, columns, partitionKeys, kept, temporary, filteredOut);
  }

  public Source asFilteredOut() {
    return new Source(name, columns, partitionKeys, List.of(), temporary, true);
  }
}
