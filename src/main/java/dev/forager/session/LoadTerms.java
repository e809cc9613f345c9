package dev.forager.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.forager.error.ForagerException;
import dev.forager.session.LineFilters.Way;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the last incremental load into a target was kept to, stored beside its ledger. It is apart
 * from that, so that the targets of a multi-insert can have equal ledgers.
 *
 * @param home the target's folder
 */
record LoadTerms(String home, Set<Way> ways) {
  private static final String FORMAT = "forager-terms 1";

  static LoadTerms read(String text) {
    List<String> lines = text.lines().toList();
    if (!lines.get(0).equals(FORMAT)) {
      throw new ForagerException(
          "Cannot read the record of what was loaded before: it is not of the format '%s'. If a newer Forager wrote it, load with that."
              .formatted(FORMAT));
    }
    return new LoadTerms(
        URLDecoder.decode(lines.get(1), UTF_8),
        lines.stream()
            .skip(2)
            .map(Splitter.on('\t')::splitToList)
            .map(fields -> new Way(fields.get(0), Set.copyOf(fields.subList(1, fields.size()))))
            .collect(Collectors.toSet()));
  }

  String text() {
    Stream<String> lines =
        ways.stream()
            .map(way -> Stream.concat(Stream.of(way.source()), way.conditions().stream().sorted()))
            .map(fields -> fields.collect(Collectors.joining("\t")))
            .sorted();
    return Stream.concat(Stream.of(FORMAT, URLEncoder.encode(home, UTF_8)), lines)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  /** A source of which the new ways would keep lines that these have dropped. */
  Optional<String> widenedBy(Set<Way> next) {
    return next.stream()
        .filter(way -> ways.stream().anyMatch(old -> old.source().equals(way.source())))
        .filter(way -> ways.stream().noneMatch(way::isWithin))
        .map(Way::source)
        .findFirst();
  }

  /** These terms with the new ways in the place of those from the same sources. */
  LoadTerms next(String newHome, Set<Way> next) {
    Set<String> sources = next.stream().map(Way::source).collect(Collectors.toSet());
    Stream<Way> others = ways.stream().filter(way -> !sources.contains(way.source()));
    return new LoadTerms(newHome, Stream.concat(others, next.stream()).collect(Collectors.toSet()));
  }
}
