package dev.forager.scan;

import dev.forager.error.UsageException;
import dev.forager.input.InputFile;
import dev.forager.input.Ledger;
import dev.forager.input.Listing;
import dev.forager.input.Stillness;
import dev.forager.input.TextFiles;
import dev.forager.input.TextLayout;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.scan.TaskPacker.Work;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Lists a statement's sources and divides their files among tasks. */
public final class ScanPlanner {
  /** A byte of ORC or Parquet holds about as many values as this many bytes of text. */
  private static final int COLUMNAR_WEIGHT = 8;

  private final List<Source> sources;
  private final Set<Integer> lookupSources;
  private final Settings settings;
  private final Configuration configuration;

  private final Map<String, Listing> listings = new HashMap<>();
  private final Map<TextLayout, Boolean> splittable = new HashMap<>();
  private final Set<String> unfinished = new LinkedHashSet<>();
  private final List<Range> lookupRanges = new ArrayList<>();
  private final List<Work> works = new ArrayList<>();

  private ScanPlanner(
      List<Source> sources,
      Set<Integer> lookupSources,
      Settings settings,
      Configuration configuration) {
    this.sources = sources;
    this.lookupSources = lookupSources;
    this.settings = settings;
    this.configuration = configuration;
  }

  /** A plan to read everything. A parallelism of 1 gives one task. */
  public static ScanPlan plan(
      List<Source> sources,
      Set<Integer> lookupSources,
      Settings settings,
      Configuration configuration,
      int parallelism) {
    ScanPlanner planner = new ScanPlanner(sources, lookupSources, settings, configuration);
    planner.list();
    return planner.pack(planner.works, parallelism);
  }

  /**
   * A plan to read only the lines that earlier loads did not. Lookup tables are read whole.
   *
   * @param ledger what {@link Increment#ledgerAfter} gave for the last load; null before the first
   */
  public static IncrementalPlan planIncrement(
      List<Source> sources,
      Set<Integer> lookupSources,
      Settings settings,
      Configuration configuration,
      int parallelism,
      @Nullable String ledger,
      Instant now) {
    ScanPlanner planner = new ScanPlanner(sources, lookupSources, settings, configuration);
    planner.requireText();
    planner.list();
    return planner.packNew(ledger, planner.stillness(now), parallelism);
  }

  private void requireText() {
    for (int i = 0; i < sources.size(); i++) {
      Source source = sources.get(i);
      if (!lookupSources.contains(i)
          && source.parts().stream()
              .anyMatch(part -> Access.of(part.descriptor()) != Access.TEXT)) {
        throw new UsageException(
            String.format(
                "Cannot read %s with %s: only text files in a built-in format can be taken up"
                    + " where a load stopped. Use INSERT OVERWRITE or --runId for safe retries.",
                source.name(), Increment.KEY));
      }
    }
  }

  private IncrementalPlan packNew(
      @Nullable String ledgerText, Stillness stillness, int parallelism) {
    List<String> tables = sources.stream().map(source -> source.name().toString()).toList();
    Map<String, List<InputFile>> files = new HashMap<>();
    Set<String> waitingForFooter = new LinkedHashSet<>();
    for (int source = 0; source < sources.size(); source++) {
      if (!lookupSources.contains(source)) {
        files.put(tables.get(source), new ArrayList<>());
      }
    }
    for (Work work : works) {
      InputFile file = work.range().file();
      if (stillness.mayGrow(file) && hasFooter(work.range())) {
        waitingForFooter.add(file.path());
      } else {
        Objects.requireNonNull(files.get(tables.get(work.range().source()))).add(file);
      }
    }
    Ledger ledger = Ledger.of(ledgerText, files, configuration, stillness);
    unfinished.addAll(ledger.unfinished());
    List<Work> fresh = new ArrayList<>();
    for (Work work : works) {
      var key = new Ledger.Key(tables.get(work.range().source()), work.range().file().path());
      ledger.resume(key).ifPresent(resume -> fresh.add(work.from(resume)));
    }
    return new IncrementalPlan(
        pack(fresh, parallelism),
        new Increment(ledger, tables, List.copyOf(waitingForFooter), stillness));
  }

  /** Where the sources' own properties differ, the longest wait holds. */
  private Stillness stillness(Instant now) {
    return IntStream.range(0, sources.size())
        .filter(source -> !lookupSources.contains(source))
        .boxed()
        .flatMap(source -> sources.get(source).parts().stream().limit(1))
        .map(part -> Stillness.of(settings.over(part.descriptor().properties()), now))
        .max(Comparator.comparing(Stillness::quiet))
        .orElseGet(() -> Stillness.of(settings, now));
  }

  private boolean hasFooter(Range range) {
    Descriptor descriptor = sources.get(range.source()).parts().get(range.part()).descriptor();
    return new Settings(descriptor.properties()).number(TextLayout.FOOTER_LINES, 0) > 0;
  }

  private void list() {
    for (int source = 0; source < sources.size(); source++) {
      RejectLimit.of(sources.get(source), settings);
      for (int part = 0; part < sources.get(source).parts().size(); part++) {
        list(source, part);
      }
    }
  }

  private void list(int source, int part) {
    Descriptor descriptor = sources.get(source).parts().get(part).descriptor();
    Access access = Access.of(descriptor);
    TextLayout layout = TextLayout.of(descriptor, settings);
    boolean canSplit =
        splittable.computeIfAbsent(layout, key -> new TextFiles(key, configuration).canSplit());
    Listing listing = listing(sources.get(source), descriptor.location());
    unfinished.addAll(listing.unfinished());
    for (InputFile file : listing.files()) {
      Range range = Range.whole(source, part, file, null);
      if (file.length() == 0) {
        continue;
      }
      if (lookupSources.contains(source)) {
        lookupRanges.add(range);
      } else if (access == Access.TEXT) {
        works.add(new Work(range, file.weight(), canSplit && !file.isCompressed()));
      } else if (access == Access.ORC) {
        works.add(new Work(range, file.length() * COLUMNAR_WEIGHT, true));
      } else {
        addForInputFormat(range, layout);
      }
    }
  }

  /** Two sources over one folder must see the same files, with the same lengths. */
  private Listing listing(Source source, String location) {
    return listings.computeIfAbsent(
        location,
        key ->
            source.temporary()
                ? Listing.matching(location, configuration)
                : Listing.of(location, configuration));
  }

  private void addForInputFormat(Range range, TextLayout layout) {
    boolean whole =
        range.file().isCompressed() || layout.headerLines() > 0 || layout.footerLines() > 0;
    long step = whole ? range.end() : HadoopRecords.SPLIT_BYTES;
    for (long start = 0; start < range.end(); start += step) {
      Range slice = range.slice(start, Math.min(range.end(), start + step));
      works.add(new Work(slice, slice.bytes() * COLUMNAR_WEIGHT, false));
    }
  }

  private ScanPlan pack(List<Work> toRead, int parallelism) {
    return new ScanPlan(
        TaskPacker.pack(toRead, parallelism),
        lookupRanges,
        List.copyOf(unfinished),
        toRead.stream().mapToLong(work -> work.range().bytes()).sum());
  }
}
