package dev.forager.source.account;

import dev.forager.error.Printable;
import dev.forager.format.Fault;
import dev.forager.format.KeyUsage;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.account.ScanResult.Piece;
import dev.forager.source.account.ScanResult.Place;
import dev.forager.source.account.ScanResult.Reason;
import dev.forager.source.account.ScanResult.Sample;
import dev.forager.source.file.Locations;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What all tasks found in one source, with true line numbers. */
final class SourceFindings {
  private static final int SHOWN_REASONS = 5;
  private static final Comparator<Sample> IN_ORDER =
      Comparator.comparing(Sample::place, Place.ORDER)
          .thenComparingLong(sample -> sample.reject().line());

  private final Source source;
  private final RejectLimit limit;
  private final List<Sample> samples = new ArrayList<>();
  private final Map<Fault, Reason> reasons = new HashMap<>();
  private final NavigableMap<Place, Piece> pieces = new TreeMap<>(Place.ORDER);
  private LineCounts counts = LineCounts.NONE;
  private boolean ofLookup;
  private KeyUsage keyUsage = KeyUsage.NONE;

  SourceFindings(Source source, Settings settings) {
    this.source = source;
    this.limit = RejectLimit.of(source, settings);
  }

  void add(ScanResult result) {
    ScanResult.Details details = result.details();
    ofLookup = result.isOfLookup();
    counts = counts.plus(result.counts());
    samples.addAll(details.samples());
    details.reasons().forEach(reason -> reasons.merge(reason.fault(), reason, SourceFindings::sum));
    details.pieces().forEach(piece -> pieces.put(piece.place(), piece));
    keyUsage = keyUsage.merge(details.keyUsage());
  }

  private static Reason sum(Reason one, Reason other) {
    Sample first = Collections.min(List.of(one.first(), other.first()), IN_ORDER);
    return new Reason(one.fault(), one.count() + other.count(), first);
  }

  LineCounts counts() {
    return counts;
  }

  boolean isOfLookup() {
    return ofLookup;
  }

  boolean hasDefaultLimit() {
    return limit.isDefault();
  }

  List<Reject> samples() {
    return samples.stream()
        .sorted(IN_ORDER)
        .limit(LineCounter.SAMPLES)
        .map(this::numbered)
        .toList();
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (ofLookup && counts.rejected() > 0) {
      notes.add(
          "In the lookup table %s, %s."
              .formatted(source.name(), RejectLimit.account(counts, "line")));
    }
    long others = counts.rejected();
    for (Reason reason : commonest()) {
      Reject first = numbered(reason.first());
      notes.add(
          String.format(
              "%s rejected: %s. %s %s\n%s",
              RejectPhrases.count(reason.count(), "line"),
              first.reason(),
              reason.count() == 1 ? "At" : "First at",
              first.place(),
              RejectPhrases.example(first, reason.fault())
                  + ownProperties(reason).map(it -> "\n  " + it).orElse("")));
      others -= reason.count();
    }
    if (others > 0) {
      notes.add(RejectPhrases.count(others, "line") + " rejected for other reasons.");
    }
    keyUsage.notes().forEach(note -> notes.add("In " + source.name() + ", " + note));
    return notes;
  }

  /** It holds no text of any line, because it may be kept where more people can read it. */
  Optional<String> refusal() {
    Optional<String> broken = limit.brokenBy(counts);
    if (broken.isPresent()) {
      return Optional.of(refusal(source.name().toString(), counts, broken.get()) + cause());
    }
    Map<Place, LineCounts> files = new LinkedHashMap<>();
    pieces.forEach(
        (place, piece) -> files.merge(place.wholeFile(), piece.counts(), LineCounts::plus));
    return files.entrySet().stream()
        .filter(file -> limit.isDefault() && RejectLimit.isMany(file.getValue()))
        .findFirst()
        .map(file ->
            refusal(
                Locations.shown(file.getKey().file()),
                file.getValue(),
                limit.brokenBy(file.getValue()).orElseThrow()));
  }

  static String refusal(String what, LineCounts counts, String rule) {
    return "Cannot load %s: %s, which is %s. %s"
        .formatted(what, RejectLimit.account(counts, "line"), rule, RejectLimit.remedy());
  }

  private String cause() {
    Reason reason = commonest().get(0);
    Reject first = numbered(reason.first());
    return String.format(
        "\nThe commonest reason, first at %s: %s. %s",
        first.place(),
        first.reason(),
        ownProperties(reason).orElse(Printable.of(reason.fault().remedy())));
  }

  /** {@code SET SERDEPROPERTIES} on a table leaves its partitions as they were. */
  private Optional<String> ownProperties(Reason reason) {
    Source.Part part = source.parts().get(reason.first().place().part());
    if (part.ownProperties().isEmpty()) {
      return Optional.empty();
    }
    String partition =
        IntStream.range(0, part.values().size())
            .mapToObj(i ->
                source.partitionKeys().get(i).name()
                    + "='"
                    + part.values().get(i).replaceAll("['\\\\]", "\\\\$0")
                    + "'")
            .collect(Collectors.joining(", "));
    return Optional.of(
        Printable.of(
            "Its partition has another %s than the table. To change that too, use ALTER TABLE %s PARTITION (%s) SET SERDEPROPERTIES (...)."
                .formatted(String.join(" and ", part.ownProperties()), source.name(), partition)));
  }

  private List<Reason> commonest() {
    return reasons.values().stream()
        .sorted(
            Comparator.comparingLong(Reason::count)
                .reversed()
                .thenComparing(Reason::first, IN_ORDER))
        .limit(SHOWN_REASONS)
        .toList();
  }

  private Reject numbered(Sample sample) {
    Collection<Piece> earlier = pieces.subMap(sample.place().wholeFile(), sample.place()).values();
    return sample.reject().after(earlier.stream().mapToLong(Piece::lines).sum());
  }
}
