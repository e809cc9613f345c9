package dev.forager.format.delimited;

import dev.forager.format.Fault;
import dev.forager.format.LineParser;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.format.row.Children;
import dev.forager.format.row.RowLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the lines of a LazySimpleSerDe or MultiDelimitSerDe table. */
final class DelimitedParser implements LineParser {

  private final Fields fields;
  private final Children children;

  DelimitedParser(RowLayout layout, DelimitedSyntax syntax) {

    List<RowLayout.ColumnSlot> columns = layout.slots();
    boolean wholeLine =
        columns.size() == 1
            && ScalarParsers.isText(columns.get(0).type())
            && !layout.wantsHiveRows();
    fields =
        new DelimitedValues(layout, syntax)
            .fields("", columns, 0, wholeLine || syntax.lastTakesRest());
    children = new Children(columns);
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    children.mark();
    Fault fault = fields.parse(bytes, start, end, row);
    if (fault != null) {
      children.rollBack();
    }
    return fault;
  }

  @Override
  public @Nullable String explain(byte[] bytes, int start, int end) {
    return fields.explain(bytes, start, end);
  }
}
