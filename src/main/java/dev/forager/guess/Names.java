package dev.forager.guess;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Hands out distinct names made of letters, digits and underscores alone. */
final class Names {
  private static final int LONGEST = 64;
  private static final Pattern SUFFIX =
      Pattern.compile(
          "(?is)(?<=.)(?:\\.(?:\\d+|log|txt|[ct]sv|dat|(?:nd)?jsonl?))*"
              + "(?:[-_.]\\d{4}-?\\d\\d-?\\d\\d.*|\\.\\w+)$");

  private final Set<String> taken = new HashSet<>();

  /** Whether the text can be a name as it is. Hive keeps double underscores for its own columns. */
  static boolean isName(String text) {
    return text.length() <= LONGEST && text.matches("[a-zA-Z_]\\w*") && !text.contains("__");
  }

  /** The file's name without its extensions, rotation number and date. */
  static String table(String fileName) {
    String stem = SUFFIX.matcher(fileName).replaceFirst("");
    String name = words(stem.replaceAll("\\W", " "));
    return name.isEmpty() ? "logs" : Character.isDigit(name.charAt(0)) ? "t_" + name : name;
  }

  void reserve(String name) {
    taken.add(name);
  }

  /** A new name like the text, or like the fallback if the text has no letters or digits. */
  String add(String text, String fallback) {
    String words = words(text.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_"));
    String base =
        words.isEmpty() ? fallback : Character.isDigit(words.charAt(0)) ? "c_" + words : words;
    String name = base;
    for (int i = 2; !taken.add(name); i++) {
      name = base + "_" + i;
    }
    return name;
  }

  private static String words(String text) {
    // Hive reads type names a char at a time, so it takes no letter outside the basic plane.
    String words =
        text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{Nd}]|[^\\x00-\\uFFFF]", " ").strip();
    return words.substring(0, Math.min(LONGEST, words.length())).strip().replaceAll(" +", "_");
  }
}
