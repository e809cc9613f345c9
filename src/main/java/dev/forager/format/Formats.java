package dev.forager.format;

import dev.forager.format.convert.Layout;
import dev.forager.format.delimited.DelimitedParser;
import dev.forager.format.pattern.PatternParser;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Makes the parser that a table's SerDe and properties describe, without loading that SerDe. */
public final class Formats {
  private static final Map<String, Kind> KINDS =
      Map.of(
          "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", Kind.SIMPLE,
          "org.apache.hadoop.hive.serde2.MultiDelimitSerDe", Kind.MULTI_DELIMIT,
          "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe", Kind.MULTI_DELIMIT,
          "org.apache.hadoop.hive.serde2.RegexSerDe", Kind.REGEX,
          "org.apache.hadoop.hive.contrib.serde2.RegexSerDe", Kind.REGEX);

  private enum Kind {
    SIMPLE,
    MULTI_DELIMIT,
    REGEX
  }

  private Formats() {}

  /** Whether there is a native parser for the SerDe. */
  public static boolean reads(Descriptor descriptor) {
    return KINDS.containsKey(descriptor.serde());
  }

  /** Fails now on whatever would stop {@link #parser}. Any other SerDe passes. */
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
    Kind kind = KINDS.get(descriptor.serde());
    if (kind == null) {
      throw new IllegalArgumentException("No native parser for " + descriptor.serde());
    }
    Layout layout = Layout.of(descriptor, settings, columns);
    return switch (kind) {
      case SIMPLE -> DelimitedParser.simple(layout);
      case MULTI_DELIMIT -> DelimitedParser.multiDelimit(layout);
      case REGEX -> new PatternParser(layout);
    };
  }
}
