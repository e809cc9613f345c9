package dev.forager.format.json;

import dev.forager.format.convert.Layout;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.plan.Settings;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * How one table's SerDe and properties read JSON.
 *
 * @param openX whether the rules of OpenX's SerDe hold: an array fills a struct by position, a lone
 *     value fills an array, and a number can be a timestamp
 * @param lenient whether to give OpenX's row for a line that would be rejected
 * @param lowersKeys whether the keys of maps, and of objects read as text, lose their case
 * @param mapping the key for a field, by the field's name in lower case
 */
record Dialect(
    boolean openX,
    boolean lenient,
    boolean ignoresMalformed,
    boolean ignoresCase,
    boolean lowersKeys,
    boolean dotsInKeys,
    boolean ignoresUnknownKeys,
    boolean stringifies,
    Map<String, String> mapping,
    ScalarParsers conversions) {
  private static final String MAPPING = "mapping.";

  static Dialect hive(Layout layout) {
    Settings properties = layout.properties();
    boolean raw = properties.choice("json.binary.format", Binary.BASE64) == Binary.RAWSTRING;
    return new Dialect(
        /* openX= */ false,
        /* lenient= */ false,
        /* ignoresMalformed= */ false,
        /* ignoresCase= */ true,
        /* lowersKeys= */ false,
        /* dotsInKeys= */ false,
        properties.flag("text.ignore.extra.fields", true),
        properties.flag("json.stringify.complex.fields", true),
        Map.of(),
        layout
            .conversions()
            .withBinary(
                raw ? ScalarParsers.BinaryEncoding.RAW : ScalarParsers.BinaryEncoding.BASE64));
  }

  static Dialect openX(Layout layout) {
    Settings properties = layout.properties();
    Map<String, String> mapping = new HashMap<>();
    properties
        .values()
        .forEach(
            (name, key) -> {
              if (name.startsWith(MAPPING)) {
                mapping.put(lowerCase(name.substring(MAPPING.length())), key);
              }
            });
    return new Dialect(
        /* openX= */ true,
        layout.wantsHiveRows(),
        properties.flag("ignore.malformed.json", false),
        properties.flag("case.insensitive", true),
        KeyCase.isLowered(properties),
        properties.flag("dots.in.keys", false),
        /* ignoresUnknownKeys= */ true,
        /* stringifies= */ true,
        mapping,
        layout.conversions().withBinary(ScalarParsers.BinaryEncoding.BASE64_IF_VALID).withEpochs());
  }

  /** Whether this key fills the field that has this name and position. */
  boolean fills(String key, String field, int position) {
    String mapped = mapping.get(lowerCase(field));
    if (mapped != null) {
      return ignoresCase ? mapped.equalsIgnoreCase(key) : mapped.equals(key);
    }
    String name = dotsInKeys ? key.replace('.', '_') : key;
    return name.equals(field)
        || (ignoresCase ? name.equalsIgnoreCase(field) : name.equals(lowerCase(field)))
        || (!openX && key.startsWith("_col") && key.equals("_col" + position));
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private enum Binary {
    BASE64,
    RAWSTRING
  }
}
