package dev.forager.format.json;

import dev.forager.format.convert.ScalarParsers;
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

  static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
