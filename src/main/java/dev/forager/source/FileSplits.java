package dev.forager.source;

import dev.forager.format.registry.TableFormat;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.TaskPacker.Work;
import dev.forager.source.account.RejectLimit;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Lister;
import dev.forager.source.file.Listing;
import dev.forager.source.lines.TextFiles;
import dev.forager.source.reader.HadoopRecords;
import dev.forager.source.reader.ReadMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lists the files of one statement's sources. Two sources over one folder see the same files, with
 * the same lengths.
 */
public final class FileSplits {
  /** A byte of ORC or Parquet holds about as many values as this many bytes of text. */
  private static final int COLUMNAR_WEIGHT = 8;

  private final Lister lister;
  private final Map<String, Listing> listings = new HashMap<>();
  private final Map<TextLayout, Boolean> splittable = new HashMap<>();

  public FileSplits(Lister lister) {
    this.lister = lister;
  }

  /** Lists the source that has this position in its statement. */
  public Listed list(int number, Source source, Settings settings) {
    // A bad limit must show before anything is read.
    RejectLimit.of(source, settings);
    Listed listed = new Listed();
    for (Source.Part part : source.parts()) {
      TextLayout layout = new TableFormat(part.descriptor()).textLayout(settings);
      boolean canSplit =
          splittable.computeIfAbsent(
              layout, key -> new TextFiles(key, lister.configuration()).canSplit());
      Listing listing =
          listings.computeIfAbsent(
              part.descriptor().location(),
              location -> source.temporary() ? lister.match(location) : lister.list(location));
      listed.add(number, new Part(ReadMethod.of(part.descriptor()), layout, canSplit), listing);
    }
    return listed;
  }

  private record Part(ReadMethod method, TextLayout layout, boolean canSplit) {}

  /** The files of one source. */
  public static final class Listed implements SplitSource {
    private final List<Part> parts = new ArrayList<>();
    private final List<FileRange> files = new ArrayList<>();
    private final List<String> unfinished = new ArrayList<>();

    private Listed() {}

    private void add(int source, Part part, Listing listing) {
      for (InputFile file : listing.files()) {
        files.add(FileRange.whole(source, parts.size(), file, null));
      }
      parts.add(part);
      unfinished.addAll(listing.unfinished());
    }

    /** Each file as one range, also the empty ones. */
    public List<FileRange> files() {
      return List.copyOf(files);
    }

    @Override
    public List<Work> works() {
      return files.stream()
          .filter(file -> file.bytes() > 0)
          .flatMap(file -> worksOf(file).stream())
          .toList();
    }

    @Override
    public List<String> unfinished() {
      return List.copyOf(unfinished);
    }

    /** The work of reading all of a file, or what is new in it. */
    public List<Work> worksOf(FileRange range) {
      Part part = parts.get(range.part());
      InputFile file = range.file();
      return switch (part.method()) {
        case TEXT ->
            List.of(
                new Work(
                    range, file.weight() - range.start(), part.canSplit() && !file.isCompressed()));
        case ORC -> List.of(new Work(range, file.length() * COLUMNAR_WEIGHT, true));
        case OWN_INPUT_FORMAT, OWN_SERDE -> forInputFormat(range, part.layout());
      };
    }

    private static List<Work> forInputFormat(FileRange range, TextLayout layout) {
      boolean whole =
          range.file().isCompressed() || layout.headerLines() > 0 || layout.footerLines() > 0;
      long step = whole ? range.end() : HadoopRecords.SPLIT_BYTES;
      List<Work> works = new ArrayList<>();
      for (long start = 0; start < range.end(); start += step) {
        FileRange slice = range.slice(start, Math.min(range.end(), start + step));
        works.add(new Work(slice, slice.bytes() * COLUMNAR_WEIGHT, false));
      }
      return works;
    }
  }
}
