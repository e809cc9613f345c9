package dev.forager.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.Fault;
import dev.forager.format.LineParser;
import dev.forager.format.convert.Children;
import dev.forager.format.convert.Layout;
import dev.forager.format.convert.ScalarParsers;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses the lines of a LazySimpleSerDe or MultiDelimitSerDe table. */
public final class DelimitedParser implements LineParser {
  private final Syntax syntax;
  private final Fields fields;
  private final Children children;

  public DelimitedParser(Layout layout, Syntax syntax) {
    this.syntax = syntax;
    List<Layout.Slot> columns = layout.slots();
    boolean wholeLine =
        columns.size() == 1
            && ScalarParsers.isText(columns.get(0).type())
            && !layout.wantsHiveRows();
    fields = new Values(layout, syntax).fields("", columns, 0, wholeLine || syntax.lastTakesRest());
    children = new Children(columns);
  }

  /** Whether Hive finds the same fields and elements in every line. */
  public boolean splitsLikeHive() {
    return syntax.splitsLikeHive();
  }

  /** The field delimiter, if it is longer than one byte. */
  public Optional<String> longDelimiter() {
    byte[] delimiter = syntax.separator(0, "");
    return delimiter.length > 1 ? Optional.of(new String(delimiter, UTF_8)) : Optional.empty();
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
