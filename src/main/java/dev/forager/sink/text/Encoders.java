package dev.forager.sink.text;

import dev.forager.format.Formats;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Target;
import dev.forager.sink.RowEncoder;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Chooses the encoder for a table's SerDe. */
public final class Encoders {
  public static final String PARQUET =
      "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe";
  public static final String AVRO = "org.apache.hadoop.hive.serde2.avro.AvroSerDe";

  private Encoders() {}

  public static RowEncoder of(Target target, Configuration configuration) {
    Descriptor table = target.descriptor();
    Properties properties = properties(target);
    return switch (Formats.canonicalSerde(table)) {
      case Formats.SIMPLE, Formats.MULTI_DELIMIT -> transcoded(new DelimitedEncoder(table), table);
      case Formats.REGEX ->
          throw new IllegalArgumentException(
              "RegexSerDe only reads. Insert into an ORC or a delimited table.");
      case Formats.JSON ->
          transcoded(new SerDeEncoder(target, Formats.JSON, properties, configuration), table);
      case Formats.OPENX -> {
        // With no names of its own, the SerDe takes all keys from the row's inspector. And OpenX
        // reads a binary as Base64, whatever the table says.
        properties
            .keySet()
            .removeAll(
                Set.of("columns", "columns.types", "columns.comments", "json.binary.format"));
        SerDeEncoder json = new SerDeEncoder(target, Formats.JSON, properties, configuration);
        yield transcoded(json.describedBy(OpenxKeys.inspector(table)), table);
      }
      case Formats.CSV -> transcoded(new CsvEncoder(table), table);
      case AVRO ->
          new SerDeEncoder(target, widened(table.columns()), AVRO, properties, configuration);
      default -> new SerDeEncoder(target, table.serde(), properties, configuration);
    };
  }

  /** What Hive hands to a table's SerDe and OutputFormat. */
  public static Properties properties(Target target) {
    Properties properties = Formats.serdeProperties(target.descriptor());
    properties.setProperty("name", target.name().toString());
    return properties;
  }

  /** Avro's narrowest number is an int, and its SerDe does not widen a value itself. */
  private static List<Column> widened(List<Column> columns) {
    return columns.stream()
        .map(c -> new Column(c.name(), c.type().replaceAll("\\b(tiny|small)int\\b(?!:)", "int")))
        .toList();
  }

  private static RowEncoder transcoded(RowEncoder utf8, Descriptor table) {
    return TranscodingEncoder.around(utf8, TranscodingEncoder.charset(table));
  }
}
