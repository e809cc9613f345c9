package dev.forager.source;

import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import dev.forager.source.TaskPacker.Work;
import dev.forager.source.account.RejectLimit;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Lister;
import dev.forager.source.file.Listing;
import dev.forager.source.lines.TextFiles;
import dev.forager.source.lines.TextLayout;
import dev.forager.source.reader.HadoopRecords;
import dev.forager.source.reader.ReadMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Lists a statement's sources and divides their files among tasks. */
public final class ScanPlanner {
  /** A byte of ORC or Parquet holds about as many values as this many bytes of text. */
  private static final int COLUMNAR_WEIGHT = 8;

  private final List<Source> sources;
  private final Set<Integer> lookupSources;
  private final Settings settings;
  private final Lister lister;
  private final Map<String, Listing> listings = new HashMap<>();
  private final Map<TextLayout, Boolean> splittable = new HashMap<>();
  private final Set<String> unfinished = new LinkedHashSet<>();
  private final List<Split> lookups = new ArrayList<>();
  private final List<Work> works = new ArrayList<>();

  /** Lists the sources. */
  public ScanPlanner(
      List<Source> sources, Set<Integer> lookupSources, Settings settings, Lister lister) {
    this.sources = sources;
    this.lookupSources = lookupSources;
    this.settings = settings;
    this.lister = lister;
    list();
  }

  /** A plan to read everything. A parallelism of 1 gives one task. */
  public static ScanPlan plan(
      List<Source> sources,
      Set<Integer> lookupSources,
      Settings settings,
      Configuration configuration,
      int parallelism) {
    ScanPlanner planner =
        new ScanPlanner(sources, lookupSources, settings, new Lister(configuration));
    List<Work> toRead = planner.works.stream().filter(work -> work.split().bytes() > 0).toList();
    return planner.pack(toRead, List.of(), parallelism);
  }

  /** The files that are not a lookup table's. Empty text files are among them. */
  public List<FileRange> ranges() {
    return works.stream().map(work -> (FileRange) work.split()).toList();
  }

  /** The work of reading a range of a text file. */
  public Work text(FileRange range) {
    Descriptor descriptor = sources.get(range.source()).parts().get(range.part()).descriptor();
    return text(range, canSplit(descriptor));
  }

  private static Work text(FileRange range, boolean canSplit) {
    InputFile file = range.file();
    return new Work(range, file.weight() - range.start(), canSplit && !file.isCompressed());
  }

  private boolean canSplit(Descriptor descriptor) {
    return splittable.computeIfAbsent(
        TextLayout.of(descriptor, settings),
        layout -> new TextFiles(layout, lister.configuration()).canSplit());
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
    ReadMethod method = ReadMethod.of(descriptor);
    TextLayout layout = TextLayout.of(descriptor, settings);
    boolean canSplit = canSplit(descriptor);
    Listing listing = listing(sources.get(source), descriptor.location());
    unfinished.addAll(listing.unfinished());
    for (InputFile file : listing.files()) {
      FileRange range = FileRange.whole(source, part, file, null);
      if (file.length() == 0 && (method != ReadMethod.TEXT || lookupSources.contains(source))) {
        continue;
      }
      if (lookupSources.contains(source)) {
        lookups.add(range);
      } else if (method == ReadMethod.TEXT) {
        works.add(text(range, canSplit));
      } else if (method == ReadMethod.ORC) {
        works.add(new Work(range, file.length() * COLUMNAR_WEIGHT, true));
      } else {
        addForInputFormat(range, layout);
      }
    }
  }

  /** Two sources over one folder must see the same files, with the same lengths. */
  private Listing listing(Source source, String location) {
    return listings.computeIfAbsent(
        location, key -> source.temporary() ? lister.match(location) : lister.list(location));
  }

  private void addForInputFormat(FileRange range, TextLayout layout) {
    boolean whole =
        range.file().isCompressed() || layout.headerLines() > 0 || layout.footerLines() > 0;
    long step = whole ? range.end() : HadoopRecords.SPLIT_BYTES;
    for (long start = 0; start < range.end(); start += step) {
      FileRange slice = range.slice(start, Math.min(range.end(), start + step));
      works.add(new Work(slice, slice.bytes() * COLUMNAR_WEIGHT, false));
    }
  }

  public ScanPlan pack(List<Work> toRead, List<String> alsoUnfinished, int parallelism) {
    return new ScanPlan(
        TaskPacker.pack(toRead, parallelism),
        lookups,
        Stream.concat(unfinished.stream(), alsoUnfinished.stream()).toList(),
        toRead.stream().mapToLong(work -> work.split().bytes()).sum());
  }
}
