package dev.forager.format.registry;

import com.google.common.collect.ImmutableList;
import dev.forager.format.csv.CsvSyntax;
import dev.forager.format.delimited.DelimitedSyntax;
import dev.forager.format.json.HiveJsonSyntax;
import dev.forager.format.json.OpenxJsonSyntax;
import dev.forager.format.pattern.RegexSyntax;
import dev.forager.format.row.LineSyntax;
import dev.forager.plan.Settings;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a row is encoded: the SerDes that Forager knows, each under its class's name and then its
 * aliases. Names are spelled out, so that looking one up loads none of Hive.
 */
public enum RowFormat {
  DELIMITED(
      Kind.SEPARATED, DelimitedSyntax::of, "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"),
  MULTI_DELIMITED(
      Kind.SEPARATED,
      DelimitedSyntax::withLiteralDelimiter,
      "org.apache.hadoop.hive.serde2.MultiDelimitSerDe",
      "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe"),
  CSV(Kind.SEPARATED, CsvSyntax::of, "org.apache.hadoop.hive.serde2.OpenCSVSerde"),
  REGEX(
      Kind.MATCHED,
      RegexSyntax::of,
      "org.apache.hadoop.hive.serde2.RegexSerDe",
      "org.apache.hadoop.hive.contrib.serde2.RegexSerDe"),
  HIVE_JSON(
      Kind.KEYED,
      HiveJsonSyntax::new,
      "org.apache.hadoop.hive.serde2.JsonSerDe",
      "org.apache.hive.hcatalog.data.JsonSerDe"),
  OPENX_JSON(Kind.KEYED, OpenxJsonSyntax::new, "org.openx.data.jsonserde.JsonSerDe"),
  ORC(Kind.OPAQUE, null, "org.apache.hadoop.hive.ql.io.orc.OrcSerde"),
  PARQUET(Kind.OPAQUE, null, "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe"),
  AVRO(Kind.OPAQUE, null, "org.apache.hadoop.hive.serde2.avro.AvroSerDe"),
  COLUMNAR(Kind.OPAQUE, null, "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe"),
  /** A user's own SerDe. */
  OTHER(Kind.OPAQUE, null);

  /** How a line's fields find their columns. */
  public enum Kind {
    /** By position, between separators. */
    SEPARATED,
    /** By the groups of a pattern. */
    MATCHED,
    /** By name. */
    KEYED,
    /** Forager has no line parser for the format. */
    OPAQUE
  }

  private final Kind kind;

  @SuppressWarnings("ImmutableEnumChecker") // A static factory.
  private final @Nullable Function<Settings, LineSyntax> syntax;

  private final ImmutableList<String> classNames;

  RowFormat(Kind kind, @Nullable Function<Settings, LineSyntax> syntax, String... classNames) {
    this.kind = kind;
    this.syntax = syntax;
    this.classNames = ImmutableList.copyOf(classNames);
  }

  public static RowFormat of(String serde) {
    return Arrays.stream(values())
        .filter(format -> format.classNames.contains(serde))
        .findFirst()
        .orElse(OTHER);
  }

  public Kind kind() {
    return kind;
  }

  /** The name that Hive 4 has for the SerDe. {@link #OTHER} has none. */
  public String className() {
    return classNames.get(0);
  }

  LineSyntax syntax(Settings properties) {
    if (syntax == null) {
      throw new IllegalStateException(this + " is no line format");
    }
    return syntax.apply(properties);
  }
}
