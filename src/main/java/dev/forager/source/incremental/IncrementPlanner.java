package dev.forager.source.incremental;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import dev.forager.error.UsageException;
import dev.forager.format.registry.TableFormat;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.FileSplits;
import dev.forager.source.ScanPlanner;
import dev.forager.source.SplitSource;
import dev.forager.source.TaskPacker.Work;
import dev.forager.source.account.RejectLimit;
import dev.forager.source.account.SourceSettings;
import dev.forager.source.file.ChangedFileException;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.Lister;
import dev.forager.source.file.OpenFiles;
import dev.forager.source.incremental.ledger.IdlePolicy;
import dev.forager.source.incremental.ledger.Ledger;
import dev.forager.source.incremental.ledger.SourceFiles;
import dev.forager.source.incremental.ledger.StoredLedger;
import dev.forager.source.lines.LineProbe;
import dev.forager.source.lines.LineReader;
import dev.forager.source.reader.ReadMethod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plans to read only the lines that earlier loads did not. Lookup tables are read whole. */
public final class IncrementPlanner {
  /** A rotation that comes between a listing and the look at its files is soon over. */
  private static final int LISTINGS = 4;

  /** What a table's properties and the session hold besides the rules for parsing a line. */
  private static final Pattern NO_PARSING_RULE =
      Pattern.compile(
          "forager\\.(reject|incremental|allow|lookup|task|transform).*|transient_.*|last_modified.*"
              + "|num[A-Z].*|totalSize|rawDataSize|COLUMN_STATS_ACCURATE|comment|location");

  private static final Pattern SESSION_RULE =
      Pattern.compile("forager\\..*|textinputformat\\..*|hive\\.lazysimple\\..*");

  /** Asks a source's table for its splits. */
  public interface SourceTables {
    SplitSource splits(int source, FileSplits files);
  }

  private final List<Source> sources;
  private final SourceTables sourceTables;
  private final Set<Integer> lookupSources;
  private final IntFunction<Set<Integer>> columnsRead;
  private final Settings settings;
  private final Lister lister;
  private final Map<TextLayout, LineProbe> probes = new HashMap<>();
  private final LineReader reader = new LineReader();

  /**
   * A planner for one statement.
   *
   * @param columnsRead for each source, since a value that is not read rejects no line
   */
  public IncrementPlanner(
      List<Source> sources,
      SourceTables sourceTables,
      Set<Integer> lookupSources,
      IntFunction<Set<Integer>> columnsRead,
      Settings settings,
      Lister lister) {
    this.sources = sources;
    this.sourceTables = sourceTables;
    this.lookupSources = lookupSources;
    this.columnsRead = columnsRead;
    this.settings = settings;
    this.lister = lister;
  }

  public IncrementalPlan plan(History history, Instant now, int parallelism) {
    scanned().forEach(number -> requireText(sources.get(number)));
    StoredLedger stored = StoredLedger.of(history.ledger());
    Lister knowing = lister.preferring(stored.paths());
    for (int listings = 1; ; listings++) {
      try {
        return plan(list(new FileSplits(knowing)), stored, history, now, parallelism);
      } catch (ChangedFileException e) {
        if (listings == LISTINGS) {
          throw e;
        }
      }
    }
  }

  private List<SplitSource> list(FileSplits files) {
    return IntStream.range(0, sources.size())
        .mapToObj(number -> sourceTables.splits(number, files))
        .toList();
  }

  private IncrementalPlan plan(
      List<SplitSource> listed, StoredLedger last, History history, Instant now, int parallelism) {
    List<FileRange> ranges =
        scanned().flatMap(number -> textFiles(listed, number).files().stream()).toList();
    OpenFiles openFiles = new OpenFiles(lister.configuration());
    Map<String, List<Integer>> tables =
        scanned().collect(Collectors.groupingBy(this::table, TreeMap::new, Collectors.toList()));
    List<SourceFiles> files = new ArrayList<>();
    Map<String, RejectLimit> limits = new HashMap<>();
    StoredLedger stored = last;
    for (List<Integer> numbers : tables.values()) {
      SourceFiles source = files(numbers, ranges, now, openFiles);
      files.add(source);
      limits.put(source.table(), RejectLimit.of(sources.get(numbers.get(0)), settings));
      List<String> locations =
          numbers.stream()
              .flatMap(number -> sources.get(number).parts().stream())
              .map(part -> part.descriptor().location())
              .toList();
      stored =
          stored.movedTo(
              history.home(), history.formerHomes().get(source.table()), source, locations);
      stored = renamed(stored, source, Sets.union(tables.keySet(), history.otherSources()));
    }
    Ledger ledger = new Ledger(stored, files, lister.configuration());
    ListMultimap<Ledger.Key, Ledger.NewLines> newLines =
        Multimaps.index(ledger.newLines(), Ledger.NewLines::listedAs);
    List<Work> fresh = new ArrayList<>();
    for (FileRange range : ranges) {
      for (Ledger.NewLines lines :
          newLines.get(new Ledger.Key(table(range.source()), range.file().path()))) {
        fresh.addAll(
            textFiles(listed, range.source())
                .worksOf(
                    FileRange.whole(range.source(), range.part(), lines.file(), lines.resume())));
      }
    }
    List<String> tableOfSource = IntStream.range(0, sources.size()).mapToObj(this::table).toList();
    return new IncrementalPlan(
        ScanPlanner.planPart(listed, lookupSources, fresh, ledger.unfinished(), parallelism),
        new Increment(ledger, tableOfSource, limits));
  }

  private SourceFiles files(
      List<Integer> numbers, List<FileRange> ranges, Instant now, OpenFiles openFiles) {
    Map<List<Integer>, LineProbe> ofPart = new HashMap<>();
    List<SourceFiles.Listed> files = new ArrayList<>();
    for (FileRange range : ranges) {
      if (numbers.contains(range.source())) {
        LineProbe probe =
            ofPart.computeIfAbsent(List.of(range.source(), range.part()), key -> probe(range));
        files.add(new SourceFiles.Listed(range.file(), probe));
      }
    }
    Settings own = SourceSettings.of(sources.get(numbers.get(0)), settings);
    return new SourceFiles(
        table(numbers.get(0)),
        files,
        IdlePolicy.of(own, now, openFiles),
        own.choice(Setting.INCREMENTAL_EDITED, SourceFiles.OnEdit.class),
        parsing(numbers));
  }

  private LineProbe probe(FileRange range) {
    Descriptor descriptor = sources.get(range.source()).parts().get(range.part()).descriptor();
    return probes.computeIfAbsent(
        new TableFormat(descriptor).textLayout(settings),
        layout -> new LineProbe(layout, lister.configuration(), reader));
  }

  /** A set, so that a new partition with the same rules changes nothing. */
  private long parsing(List<Integer> numbers) {
    Set<String> rules = new TreeSet<>();
    Map<String, String> session =
        Maps.filterKeys(settings.values(), SESSION_RULE.asMatchPredicate()::test);
    for (int number : numbers) {
      Source source = sources.get(number);
      rules.add(source.columns() + " " + new TreeSet<>(columnsRead.apply(number)));
      for (Source.Part part : source.parts()) {
        Map<String, String> properties = new TreeMap<>(part.descriptor().properties());
        properties.putAll(session);
        properties.keySet().removeIf(NO_PARSING_RULE.asMatchPredicate());
        rules.add(part.descriptor().serde() + part.descriptor().columns() + properties);
      }
    }
    return Hashing.sha256().hashUnencodedChars(rules.toString()).asLong();
  }

  /** Two tables may each take their own lines of one folder, or one may have got a new name. */
  private StoredLedger renamed(StoredLedger stored, SourceFiles source, Set<String> tablesInUse) {
    String former = stored.formerName(source, tablesInUse).orElse(null);
    if (former == null) {
      return stored;
    }
    if (!settings.flag(Setting.INCREMENTAL_CONTINUE)) {
      throw new UsageException(
          String.format(
              "Cannot load %s incrementally: its files were loaded into this table as %s. %s",
              source.table(), former, Increment.remedies("to go on where that stopped")));
    }
    return stored.renamed(former, source.table());
  }

  private Stream<Integer> scanned() {
    return IntStream.range(0, sources.size()).boxed().filter(n -> !lookupSources.contains(n));
  }

  private String table(int source) {
    return sources.get(source).name().toString();
  }

  private static void requireText(Source source) {
    if (source.parts().stream()
        .anyMatch(part -> ReadMethod.of(part.descriptor()) != ReadMethod.TEXT)) {
      throw notText(source);
    }
  }

  private FileSplits.Listed textFiles(List<SplitSource> listed, int number) {
    if (listed.get(number) instanceof FileSplits.Listed files) {
      return files;
    }
    throw notText(sources.get(number));
  }

  private static UsageException notText(Source source) {
    return new UsageException(
        String.format(
            "Cannot read %s with %s: only text files in a built-in format can be taken up"
                + " where a load stopped. Use INSERT OVERWRITE or --runId for safe retries.",
            source.name(), Setting.INCREMENTAL.key()));
  }
}
