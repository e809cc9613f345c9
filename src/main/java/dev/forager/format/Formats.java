package dev.forager.format;

import dev.forager.format.convert.Layout;
import dev.forager.format.csv.CsvParser;
import dev.forager.format.delimited.DelimitedParser;
import dev.forager.format.delimited.Syntax;
import dev.forager.format.json.JsonLineParser;
import dev.forager.format.pattern.PatternParser;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Makes the parser that a table's SerDe and properties describe. */
public final class Formats {
  public static final String SIMPLE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
  public static final String MULTI_DELIMIT = "org.apache.hadoop.hive.serde2.MultiDelimitSerDe";
  public static final String REGEX = "org.apache.hadoop.hive.serde2.RegexSerDe";
  public static final String CSV = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
  public static final String JSON = "org.apache.hadoop.hive.serde2.JsonSerDe";
  public static final String OPENX = "org.openx.data.jsonserde.JsonSerDe";

  /** Each name that a table may give, with the SerDe that it stands for. */
  private static final Map<String, String> SERDES =
      Map.ofEntries(
          Map.entry(SIMPLE, SIMPLE),
          Map.entry(MULTI_DELIMIT, MULTI_DELIMIT),
          Map.entry("org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe", MULTI_DELIMIT),
          Map.entry(REGEX, REGEX),
          Map.entry("org.apache.hadoop.hive.contrib.serde2.RegexSerDe", REGEX),
          Map.entry(CSV, CSV),
          Map.entry(JSON, JSON),
          Map.entry("org.apache.hive.hcatalog.data.JsonSerDe", JSON),
          Map.entry(OPENX, OPENX));

  private Formats() {}

  /** Whether there is a native parser for the SerDe. */
  public static boolean reads(Descriptor descriptor) {
    return SERDES.containsKey(descriptor.serde());
  }

  /** The constant of this class that the table's SerDe stands for, or else the SerDe's own name. */
  public static String canonicalSerde(Descriptor descriptor) {
    return SERDES.getOrDefault(descriptor.serde(), descriptor.serde());
  }

  /** What Hive initializes the table's SerDe with. The caller may change them. */
  public static Properties serdeProperties(Descriptor descriptor) {
    List<Column> columns = descriptor.columns();
    List<String> names = columns.stream().map(Column::name).toList();
    String delimiter = names.stream().anyMatch(name -> name.contains(",")) ? "\0" : ",";
    Properties properties = new Properties();
    properties.putAll(descriptor.properties());
    properties.setProperty("serialization.lib", descriptor.serde());
    properties.setProperty("column.name.delimiter", delimiter);
    properties.setProperty("columns", String.join(delimiter, names));
    properties.setProperty(
        "columns.types", columns.stream().map(Column::type).collect(Collectors.joining(":")));
    properties.setProperty(
        "columns.comments", String.join("\0", Collections.nCopies(names.size(), "")));
    return properties;
  }

  /** Fails now on a regex, a delimiter or a setting that {@link #parser} would refuse. */
  public static void check(Descriptor descriptor, Settings settings) {
    if (reads(descriptor)) {
      parser(descriptor, settings, new ColumnVector[descriptor.columns().size()]);
    }
  }

  /**
   * A parser for one thread.
   *
   * @param settings the session's, which win over the table's properties for {@code forager.*}
   * @param columns a vector for each of the descriptor's columns, or null for one that is not read
   */
  public static LineParser parser(
      Descriptor descriptor, Settings settings, @Nullable ColumnVector[] columns) {
    String serde = canonicalSerde(descriptor);
    Layout layout = Layout.of(descriptor, settings, columns);
    if (!layout.wantsHiveRows() || serde.equals(OPENX)) {
      return nativeParser(descriptor, layout);
    }
    LineParser plain = nativeParser(descriptor, layout.plainOnly());
    Properties properties = serdeProperties(descriptor);
    // The lines are UTF-8 by now.
    properties.remove(Layout.ENCODING);
    boolean agrees = !serde.equals(JSON);
    if (plain instanceof DelimitedParser delimited) {
      agrees = delimited.splitsLikeHive();
      // Only MultiDelimitSerDe takes the whole of a long delimiter.
      Optional<String> longDelimiter = delimited.longDelimiter();
      longDelimiter.ifPresent(delimiter -> properties.setProperty("field.delim", delimiter));
      serde = longDelimiter.isPresent() ? MULTI_DELIMIT : serde;
    }
    return new HiveRows(agrees ? plain : null, serde, properties, layout);
  }

  private static LineParser nativeParser(Descriptor descriptor, Layout layout) {
    return switch (canonicalSerde(descriptor)) {
      case SIMPLE, MULTI_DELIMIT -> new DelimitedParser(layout, Syntax.of(descriptor));
      case REGEX -> new PatternParser(layout);
      case CSV -> new CsvParser(layout);
      case JSON -> JsonLineParser.hive(layout);
      case OPENX -> JsonLineParser.openX(layout);
      default -> throw new IllegalArgumentException("No native parser for " + descriptor.serde());
    };
  }
}
