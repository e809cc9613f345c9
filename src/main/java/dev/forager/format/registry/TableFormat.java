package dev.forager.format.registry;

import dev.forager.format.LineParser;
import dev.forager.format.TableCharset;
import dev.forager.format.convert.TimestampFormats;
import dev.forager.format.pattern.RegexSyntax;
import dev.forager.format.row.LineSyntax;
import dev.forager.format.row.RowLayout;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.regex.WordBoundaries;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.jspecify.annotations.Nullable;

/**
 * The typed description of a table or partition: which formats it has, and their options. Each part
 * is read when it is asked for, so a bad property fails only the statements that need it.
 */
public record TableFormat(Descriptor table) {
  /** The format of lines that belong to no table. */
  public static TableFormat ofLines(RowFormat rows, List<Column> columns, Settings properties) {
    return new TableFormat(
        new Descriptor("", columns, rows.className(), "", "", properties.values()));
  }

  public RowFormat rows() {
    return RowFormat.of(table.serde());
  }

  public FileFormat input() {
    return FileFormat.ofInput(table.inputFormat());
  }

  public FileFormat output() {
    return FileFormat.ofOutput(table.outputFormat());
  }

  public Charset charset() {
    return TableCharset.of(properties());
  }

  /** The patterns that a reader tries first on a time, as the table lists them. */
  public Optional<String> timestampFormats() {
    return properties().text(TimestampFormats.PROPERTY);
  }

  /** How the files divide into lines, by the table's properties and the session's settings. */
  public TextLayout textLayout(Settings session) {
    return TextLayout.of(this, session);
  }

  /** Whether there is a {@link #syntax} and a {@link #parser}. */
  public boolean hasParser() {
    return rows().kind() != RowFormat.Kind.OPAQUE;
  }

  public LineSyntax syntax() {
    return rows().syntax(properties());
  }

  /** The syntax, for a caller that knows the format. */
  public <S extends LineSyntax> S syntax(Class<S> type) {
    return type.cast(syntax());
  }

  /**
   * A parser for one thread.
   *
   * @param session its settings win over the table's properties for {@code forager.*}
   * @param vectors one for each of the table's columns, or null for a column that is not read
   */
  public LineParser parser(Settings session, @Nullable ColumnVector[] vectors) {
    RowLayout layout = RowLayout.of(table, session, vectors);
    LineSyntax syntax = syntax();
    return layout.wantsHiveRows() && syntax.hiveParity() != LineSyntax.HiveParity.EVERY_LINE
        ? new HiveRows(this, syntax, layout)
        : syntax.parser(layout);
  }

  /** What Hive hands to the table's SerDe and OutputFormat. The caller may change them. */
  public Properties serdeProperties() {
    List<Column> columns = table.columns();
    List<String> names = columns.stream().map(Column::name).toList();
    String delimiter = names.stream().anyMatch(name -> name.contains(",")) ? "\0" : ",";
    Properties properties = new Properties();
    properties.putAll(table.properties());
    if (rows() == RowFormat.REGEX) {
      properties.computeIfPresent(
          RegexSyntax.REGEX, (key, regex) -> WordBoundaries.inAnyScript((String) regex));
    }
    properties.setProperty(serdeConstants.SERIALIZATION_LIB, table.serde());
    properties.setProperty(serdeConstants.COLUMN_NAME_DELIMITER, delimiter);
    properties.setProperty(serdeConstants.LIST_COLUMNS, String.join(delimiter, names));
    properties.setProperty(
        serdeConstants.LIST_COLUMN_TYPES,
        columns.stream().map(Column::type).collect(Collectors.joining(":")));
    properties.setProperty(
        serdeConstants.LIST_COLUMN_COMMENTS,
        String.join("\0", Collections.nCopies(names.size(), "")));
    return properties;
  }

  Settings properties() {
    return new Settings(table.properties());
  }
}
