package dev.forager.format.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The abbreviations, such as SGT, that JDKs from 23 on no longer read or take for another zone.
 * Each has the zone that Hive's JDKs give it, apart from ACST, BST and IDT, where those are wrong.
 */
public final class ZoneAbbreviations {
  /** A word that is no part of a zone's full name. */
  private static final Pattern WORD = Pattern.compile("(?<![A-Za-z/_])[A-Za-z]{3,5}(?![A-Za-z/_])");

  private static final class Table {
    static final Map<String, String> ZONES = read();
  }

  private ZoneAbbreviations() {}

  /** Puts the zones' full names into a text that is to be parsed with this pattern. */
  public static UnaryOperator<String> spellingOut(String pattern) {
    if (!pattern.replaceAll("'[^']*'", "").contains("z")) {
      return UnaryOperator.identity();
    }
    String literals = pattern.toUpperCase(Locale.ROOT);
    return text ->
        WORD.matcher(text)
            .replaceAll(word -> {
              String name = word.group().toUpperCase(Locale.ROOT);
              return literals.contains(name) ? "$0" : Table.ZONES.getOrDefault(name, "$0");
            });
  }

  /** Each line is a zone and its abbreviations. */
  private static Map<String, String> read() {
    Map<String, String> zones = new HashMap<>();
    try {
      for (String line :
          Resources.readLines(
              Resources.getResource(ZoneAbbreviations.class, "zone-abbreviations.txt"), UTF_8)) {
        List<String> words = Splitter.on(' ').splitToList(line);
        words.stream().skip(1).forEach(name -> zones.put(name, words.get(0)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Map.copyOf(zones);
  }
}
