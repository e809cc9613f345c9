package dev.forager.format;

import dev.forager.format.convert.Layout;
import dev.forager.format.csv.CsvParser;
import dev.forager.format.delimited.DelimitedParser;
import dev.forager.format.json.JsonLineParser;
import dev.forager.format.pattern.PatternParser;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Makes the parser that a table's SerDe and properties describe. */
public final class Formats {
  private static final String SIMPLE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
  private static final String MULTI_DELIMIT = "org.apache.hadoop.hive.serde2.MultiDelimitSerDe";
  private static final String REGEX = "org.apache.hadoop.hive.serde2.RegexSerDe";
  private static final String CSV = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
  private static final String JSON = "org.apache.hadoop.hive.serde2.JsonSerDe";
  private static final String OPENX = "org.openx.data.jsonserde.JsonSerDe";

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
    String serde = SERDES.getOrDefault(descriptor.serde(), descriptor.serde());
    Layout layout = Layout.of(descriptor, settings, columns);
    if (!layout.wantsHiveRows() || serde.equals(OPENX)) {
      return nativeParser(serde, layout);
    }
    LineParser plain = nativeParser(serde, layout.plainOnly());
    Map<String, String> properties = new HashMap<>(descriptor.properties());
    boolean agrees = !serde.equals(JSON);
    if (plain instanceof DelimitedParser delimited) {
      agrees = delimited.splitsLikeHive();
      // Only MultiDelimitSerDe takes the whole of a long delimiter.
      Optional<String> longDelimiter = delimited.longDelimiter();
      longDelimiter.ifPresent(delimiter -> properties.put("field.delim", delimiter));
      serde = longDelimiter.isPresent() ? MULTI_DELIMIT : serde;
    }
    return new HiveRows(agrees ? plain : null, serde, properties, layout);
  }

  private static LineParser nativeParser(String serde, Layout layout) {
    return switch (serde) {
      case SIMPLE -> DelimitedParser.simple(layout);
      case MULTI_DELIMIT -> DelimitedParser.multiDelimit(layout);
      case REGEX -> new PatternParser(layout);
      case CSV -> new CsvParser(layout);
      case JSON -> JsonLineParser.hive(layout);
      case OPENX -> JsonLineParser.openX(layout);
      default -> throw new IllegalArgumentException("No native parser for " + serde);
    };
  }
}
