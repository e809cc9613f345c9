package dev.forager.input;

import dev.forager.storage.Storage;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The files at a location, at any depth, sorted by path.
 *
 * @param unfinished the paths of files that another program is still writing
 */
public record Listing(List<InputFile> files, List<String> unfinished) {
  public Listing {
    files = files.stream().sorted(Comparator.comparing(InputFile::path)).toList();
    unfinished = unfinished.stream().sorted().toList();
  }

  /** Lists a folder or one file, given by its full path. It is an error if nothing is there. */
  public static Listing of(String location, Configuration configuration) {
    Lister lister = new Lister(configuration);
    lister.addNamed(location);
    return lister.listing();
  }

  /** As {@link #of}, but the location may be a glob, which must match something. */
  public static Listing matching(String pattern, Configuration configuration) {
    Path path = new Path(pattern);
    List<FileStatus> matches;
    try {
      matches = Storage.glob(path, configuration);
    } catch (IOException e) {
      throw Locations.unreadable(pattern, e);
    }
    if (matches.isEmpty()) {
      throw Lister.missing(pattern);
    }
    Lister lister = new Lister(configuration);
    Set<String> named = Set.copyOf(List.of(path.toString().split("/")));
    for (FileStatus match : matches) {
      String found = match.getPath().toString();
      if (match.getPath().equals(path)) {
        lister.addNamed(found);
      } else if (Stream.of(found.split("/"))
          .noneMatch(name -> Lister.isHidden(name) && !named.contains(name))) {
        lister.addMatched(found);
      }
    }
    return lister.listing();
  }

  /** The file at this path as it is now, if there is one. */
  static Optional<InputFile> find(String path, Configuration configuration) {
    return new Lister(configuration).find(path);
  }
}
