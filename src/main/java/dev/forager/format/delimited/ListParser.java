package dev.forager.format.delimited;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.row.Children;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.jspecify.annotations.Nullable;

/** An array. An empty field has no elements. */
final class ListParser extends FieldParser {
  private final ListColumnVector list;
  private final DelimitedSyntax syntax;
  private final byte[] separator;
  private final FieldParser elements;

  ListParser(
      ListColumnVector list, DelimitedSyntax syntax, byte[] separator, FieldParser elements) {
    super(list);
    this.list = list;
    this.syntax = syntax;
    this.separator = separator;
    this.elements = elements;
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    Children.begin(list, row);
    Fault fault = null;
    for (int from = start; start < end && from <= end && fault == null; ) {
      int to = syntax.find(bytes, from, end, separator);
      fault = syntax.read(elements, bytes, from, to, Children.add(list, row));
      from = to + separator.length;
    }
    return fault;
  }
}
