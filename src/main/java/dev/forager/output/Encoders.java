package dev.forager.output;

import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Target;
import java.nio.charset.Charset;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** Chooses the encoder for a table's SerDe. */
final class Encoders {
  private static final String JSON = "org.apache.hadoop.hive.serde2.JsonSerDe";

  private Encoders() {}

  static RowEncoder of(Target target, Configuration configuration) {
    Descriptor table = target.descriptor();
    Properties properties = properties(target);
    if (DelimitedEncoder.encodes(table)) {
      Charset charset = TranscodingEncoder.charset(table);
      return transcoded(new DelimitedEncoder(table, new Delimiters(table, charset)), table);
    }
    return switch (table.serde()) {
      case "org.apache.hadoop.hive.serde2.RegexSerDe",
          "org.apache.hadoop.hive.contrib.serde2.RegexSerDe" ->
          throw new IllegalArgumentException(
              "RegexSerDe only reads. Insert into an ORC or a delimited table.");
      case JSON, "org.apache.hive.hcatalog.data.JsonSerDe" ->
          transcoded(new SerDeEncoder(target, JSON, properties, configuration), table);
      case "org.openx.data.jsonserde.JsonSerDe" -> {
        // With no names of its own, the SerDe takes all keys from the row's inspector.
        properties.keySet().removeAll(Set.of("columns", "columns.types"));
        SerDeEncoder json = new SerDeEncoder(target, JSON, properties, configuration);
        yield transcoded(json.describedBy(OpenxKeys.inspector(table)), table);
      }
      case "org.apache.hadoop.hive.serde2.OpenCSVSerde" -> {
        properties.remove(TranscodingEncoder.ENCODING);
        SerDeEncoder csv = new SerDeEncoder(target, table.serde(), properties, configuration);
        yield transcoded(new CsvEncoder(table, csv), table);
      }
      default -> new SerDeEncoder(target, table.serde(), properties, configuration);
    };
  }

  /** What Hive hands to a table's SerDe and OutputFormat. */
  static Properties properties(Target target) {
    Descriptor table = target.descriptor();
    Properties properties = new Properties();
    properties.putAll(table.properties());
    properties.setProperty("name", target.name().toString());
    properties.setProperty("serialization.lib", table.serde());
    properties.setProperty(
        "columns", table.columns().stream().map(Column::name).collect(Collectors.joining(",")));
    properties.setProperty(
        "columns.types",
        table.columns().stream().map(Column::type).collect(Collectors.joining(":")));
    return properties;
  }

  private static RowEncoder transcoded(RowEncoder utf8, Descriptor table) {
    return TranscodingEncoder.around(utf8, TranscodingEncoder.charset(table));
  }
}
