package dev.forager.format.json;

import dev.forager.format.LineParser;
import dev.forager.format.convert.ScalarParsers.BinaryEncoding;
import dev.forager.format.row.LineSyntax;
import dev.forager.format.row.RowLayout;
import dev.forager.plan.Settings;
import java.util.Map;

/** The options of Hive's and HCatalog's JSON SerDes. A writer is not held to those for reading. */
public record HiveJsonSyntax(Settings properties) implements LineSyntax {
  public static final String BINARY_FORMAT = "json.binary.format";

  private enum Binary {
    BASE64,
    RAWSTRING
  }

  /** Whether a binary value is a plain string, and not Base64. */
  public boolean hasRawBinary() {
    return properties.choice(BINARY_FORMAT, Binary.BASE64) == Binary.RAWSTRING;
  }

  @Override
  public LineParser parser(RowLayout layout) {
    BinaryEncoding binary = hasRawBinary() ? BinaryEncoding.RAW : BinaryEncoding.BASE64;
    return new JsonLineParser(
        layout,
        new Dialect(
            /* openX= */ false,
            /* lenient= */ false,
            /* ignoresMalformed= */ false,
            /* ignoresCase= */ true,
            /* lowersKeys= */ false,
            /* dotsInKeys= */ false,
            properties.flag("text.ignore.extra.fields", true),
            properties.flag("json.stringify.complex.fields", true),
            Map.of(),
            layout.conversions().withBinary(binary)));
  }

  @Override
  public HiveParity hiveParity() {
    return HiveParity.NO_LINE;
  }
}
