package dev.forager.session.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.forager.error.ForagerException;
import dev.forager.sql.optimizer.LineFilters.Way;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the last incremental load into a target was kept to, stored beside its ledger. It is apart
 * from that, so that the targets of a multi-insert can have equal ledgers.
 *
 * @param homes the target's folder at the last load from each source
 */
record LoadTerms(Map<String, String> homes, Set<Way> ways) {
  static final LoadTerms NONE = new LoadTerms(Map.of(), Set.of());

  private static final String FORMAT = "forager-terms 1";

  static LoadTerms read(String text) {
    List<String> lines = text.lines().toList();
    if (!lines.get(0).equals(FORMAT)) {
      throw new ForagerException(
          "Cannot read the record of what was loaded before: it is not of the format '%s'. If a newer Forager wrote it, load with that."
              .formatted(FORMAT));
    }
    Map<String, String> homes = new HashMap<>();
    Set<Way> ways = new HashSet<>();
    for (String line : lines.subList(1, lines.size())) {
      List<String> fields = Splitter.on('\t').splitToList(line);
      homes.put(fields.get(0), URLDecoder.decode(fields.get(1), UTF_8));
      ways.add(new Way(fields.get(0), Set.copyOf(fields.subList(2, fields.size()))));
    }
    return new LoadTerms(homes, ways);
  }

  String text() {
    return ways.stream()
        .map(this::line)
        .sorted()
        .collect(Collectors.joining("", FORMAT + "\n", ""));
  }

  private String line(Way way) {
    String home = URLEncoder.encode(Objects.requireNonNull(homes.get(way.source())), UTF_8);
    return Stream.concat(Stream.of(way.source(), home), way.conditions().stream().sorted())
        .collect(Collectors.joining("\t", "", "\n"));
  }

  /** A source of which the new ways would keep lines that these have dropped. */
  Optional<String> widenedBy(Set<Way> next) {
    return next.stream()
        .filter(way -> ways.stream().anyMatch(old -> old.source().equals(way.source())))
        .filter(way -> ways.stream().noneMatch(way::isWithin))
        .map(Way::source)
        .findFirst();
  }

  /**
   * These terms with the new ways in the place of those from the same sources.
   *
   * @param located the sources that have a location, by which a move of the target can be judged
   */
  LoadTerms next(String home, Set<Way> next, Set<String> located) {
    Set<String> sources = next.stream().map(Way::source).collect(Collectors.toSet());
    Map<String, String> newHomes = new HashMap<>(homes);
    sources.forEach(
        source -> newHomes.merge(source, home, (old, now) -> located.contains(source) ? now : old));
    Stream<Way> others = ways.stream().filter(way -> !sources.contains(way.source()));
    return new LoadTerms(
        newHomes, Stream.concat(others, next.stream()).collect(Collectors.toSet()));
  }
}
