package dev.forager.sink.text;

import dev.forager.format.csv.CsvSyntax;
import dev.forager.format.delimited.DelimitedSyntax;
import dev.forager.format.json.HiveJsonSyntax;
import dev.forager.format.json.OpenxJsonSyntax;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Target;
import dev.forager.sink.file.RowEncoder;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde.serdeConstants;

/** Chooses the encoder for a table's SerDe. */
public final class Encoders {

  private Encoders() {}

  public static RowEncoder of(Target target, Configuration configuration) {
    TableFormat format = new TableFormat(target.descriptor());
    List<Column> columns = target.descriptor().columns();
    Properties properties = properties(target);
    String json = RowFormat.HIVE_JSON.className();
    String serde = target.descriptor().serde();
    return switch (format.rows()) {
      case DELIMITED, MULTI_DELIMITED ->
          transcoded(new DelimitedEncoder(columns, format.syntax(DelimitedSyntax.class)), format);
      case CSV -> transcoded(new CsvEncoder(columns, format.syntax(CsvSyntax.class)), format);
      case REGEX ->
          throw new IllegalArgumentException(
              "RegexSerDe only reads. Insert into an ORC or a delimited table.");
      case HIVE_JSON ->
          transcoded(new SerDeEncoder(target, json, properties, configuration), format);
      case OPENX_JSON -> {
        // With no names of its own, the SerDe takes all keys from the row's inspector. And OpenX
        // reads a binary as Base64, whatever the table says.
        properties
            .keySet()
            .removeAll(
                Set.of(
                    serdeConstants.LIST_COLUMNS,
                    serdeConstants.LIST_COLUMN_TYPES,
                    serdeConstants.LIST_COLUMN_COMMENTS,
                    HiveJsonSyntax.BINARY_FORMAT));
        SerDeEncoder encoder = new SerDeEncoder(target, json, properties, configuration);
        OpenxJsonSyntax syntax = format.syntax(OpenxJsonSyntax.class);
        yield transcoded(encoder.describedBy(OpenxKeys.inspector(columns, syntax)), format);
      }
      case AVRO -> new SerDeEncoder(target, widened(columns), serde, properties, configuration);
      case ORC, PARQUET, COLUMNAR, OTHER ->
          new SerDeEncoder(target, serde, properties, configuration);
    };
  }

  /** What Hive hands to a table's SerDe and OutputFormat. */
  public static Properties properties(Target target) {
    Properties properties = new TableFormat(target.descriptor()).serdeProperties();
    properties.setProperty("name", target.isDirectory() ? "export" : target.name().toString());
    return properties;
  }

  /** Avro's narrowest number is an int, and its SerDe does not widen a value itself. */
  private static List<Column> widened(List<Column> columns) {
    return columns.stream()
        .map(c -> new Column(c.name(), c.type().replaceAll("\\b(tiny|small)int\\b(?!:)", "int")))
        .toList();
  }

  private static RowEncoder transcoded(RowEncoder utf8, TableFormat format) {
    return TranscodingEncoder.around(utf8, TranscodingEncoder.charset(format));
  }
}
