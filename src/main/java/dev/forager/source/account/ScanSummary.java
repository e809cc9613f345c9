package dev.forager.source.account;

import dev.forager.plan.LineCounts;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The account of a statement's reading.
 *
 * @param counts without the lines of lookup tables
 * @param notes for the user, each of one or a few lines, and safe to print
 * @param refusal why the load must fail, if it is over the reject limit
 * @param lookupRefusal the same, for the lookup tables alone
 * @param samples the first few rejects
 */
public record ScanSummary(
    LineCounts counts,
    List<String> notes,
    Optional<String> refusal,
    Optional<String> lookupRefusal,
    List<Reject> samples) {
  public ScanSummary {
    notes = List.copyOf(notes);
    samples = List.copyOf(samples);
  }

  /** The results may come in any order, and must cover each split once. */
  public static ScanSummary of(List<Source> sources, List<ScanResult> results, Settings settings) {
    List<SourceFindings> findings =
        sources.stream().map(source -> new SourceFindings(source, settings)).toList();
    for (ScanResult result : results) {
      if (result.source() >= 0) {
        findings.get(result.source()).add(result);
      }
    }
    return new ScanSummary(
        sum(findings.stream()),
        findings.stream().flatMap(source -> source.notes().stream()).toList(),
        findings.stream()
            .flatMap(source -> source.refusal().stream())
            .findFirst()
            .or(() -> refusalOfAll(findings)),
        findings.stream()
            .filter(SourceFindings::isOfLookup)
            .flatMap(source -> source.refusal().stream())
            .findFirst(),
        findings.stream()
            .flatMap(source -> source.samples().stream())
            .limit(LineCounter.SAMPLES)
            .toList());
  }

  /** Sources that each stay within the default rules may break them together. */
  private static Optional<String> refusalOfAll(List<SourceFindings> findings) {
    LineCounts counts = sum(findings.stream().filter(SourceFindings::hasDefaultLimit));
    return RejectLimit.DEFAULT
        .brokenBy(counts)
        .map(rule -> SourceFindings.refusal("these sources", counts, rule));
  }

  private static LineCounts sum(Stream<SourceFindings> findings) {
    return findings
        .filter(source -> !source.isOfLookup())
        .map(SourceFindings::counts)
        .reduce(LineCounts.NONE, LineCounts::plus);
  }
}
