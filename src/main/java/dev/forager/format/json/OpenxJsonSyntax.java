package dev.forager.format.json;

import dev.forager.format.LineParser;
import dev.forager.format.convert.ScalarParsers.BinaryEncoding;
import dev.forager.format.row.LineSyntax;
import dev.forager.format.row.RowLayout;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import java.util.HashMap;
import java.util.Map;

/** The options of OpenX's JSON SerDe. A writer is not held to those for reading. */
public record OpenxJsonSyntax(Settings properties) implements LineSyntax {
  /** With a field's name after it, the property that gives the field's key. */
  public static final String MAPPING = "mapping.";

  public boolean ignoresCase() {
    return properties.flag("case.insensitive", true);
  }

  /** Whether every key is put into lower case as it is parsed, also one that is data. */
  public boolean lowersKeys() {
    return ignoresCase() && !properties.flag(Setting.JSON_KEEP_CASE);
  }

  /** The keys of the fields that are mapped, by the fields' names in lower case. */
  public Map<String, String> mapping() {
    Map<String, String> mapping = new HashMap<>();
    properties
        .values()
        .forEach((name, key) -> {
          if (name.startsWith(MAPPING)) {
            mapping.put(Dialect.lowerCase(name.substring(MAPPING.length())), key);
          }
        });
    return mapping;
  }

  @Override
  public LineParser parser(RowLayout layout) {
    return new JsonLineParser(
        layout,
        new Dialect(
            /* openX= */ true,
            layout.wantsHiveRows(),
            properties.flag("ignore.malformed.json", false),
            ignoresCase(),
            lowersKeys(),
            properties.flag("dots.in.keys", false),
            /* ignoresUnknownKeys= */ true,
            /* stringifies= */ true,
            mapping(),
            layout.conversions().withBinary(BinaryEncoding.BASE64_IF_VALID).withEpochs()));
  }

  /** The SerDe is not among our jars, so the parser has its rules. */
  @Override
  public HiveParity hiveParity() {
    return HiveParity.EVERY_LINE;
  }
}
