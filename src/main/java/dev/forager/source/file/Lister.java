package dev.forager.source.file;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.forager.error.ForagerException;
import dev.forager.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Lists locations. A rename during a walk can hide a file or show it twice, so a walk that may have
 * met one is made again, until it finds every file where the one before did.
 */
public final class Lister {
  /** A rotation is over in a moment, so this many in a row mean that it will not end. */
  private static final int WALKS = 12;

  private static final Duration PAUSE = Duration.ofMillis(10);

  private interface Route {
    void follow(FolderWalk walk) throws IOException;
  }

  private final Configuration configuration;
  private final Set<String> knownPaths;
  private final Runnable beforeEachEntry;

  public Lister(Configuration configuration) {
    this(configuration, Set.of(), () -> {});
  }

  /** For tests that change a folder while it is listed. */
  Lister(Configuration configuration, Set<String> knownPaths, Runnable beforeEachEntry) {
    this.configuration = configuration;
    this.knownPaths = knownPaths;
    this.beforeEachEntry = beforeEachEntry;
  }

  /** A lister that, of a file's hard links, gives one of these if it can. */
  public Lister preferring(Set<String> paths) {
    return new Lister(configuration, paths, beforeEachEntry);
  }

  public Configuration configuration() {
    return configuration;
  }

  /** Lists a folder or one file, given by its full path. It is an error if nothing is there. */
  public Listing list(String location) {
    return settled(location, walk -> walk.addNamed(location));
  }

  /** As {@link #list}, but the location may be a glob, which must match something. */
  public Listing match(String pattern) {
    Path path = new Path(pattern);
    Set<String> named = Set.copyOf(List.of(path.toString().split("/")));
    return settled(
        pattern,
        walk -> {
          List<FileStatus> matches = Storage.glob(path, configuration);
          if (matches.isEmpty()) {
            throw new FileNotFoundException(pattern);
          }
          for (FileStatus match : matches) {
            String found = match.getPath().toString();
            if (match.getPath().equals(path)) {
              walk.addNamed(found);
            } else if (Stream.of(found.split("/"))
                .noneMatch(name -> FolderWalk.isHidden(name) && !named.contains(name))) {
              walk.addMatched(found);
            }
          }
        });
  }

  private Listing settled(String location, Route route) {
    try {
      Listing before = null;
      List<InputFile> missed = List.of();
      for (int i = 0; i < WALKS; i++) {
        FolderWalk walk = new FolderWalk(configuration, knownPaths, beforeEachEntry);
        route.follow(walk);
        Listing listing = walk.listing();
        if (walk.wasUndisturbed()) {
          return listing;
        }
        if (before != null && !missed.isEmpty() && !listing.hasAnyOf(missed)) {
          // They were deleted, and not hidden from the walk before this by a rename.
          return before;
        }
        missed = before == null ? List.of() : listing.lacking(before);
        if (before != null && missed.isEmpty()) {
          return listing;
        }
        missed = listing.hasAnyOf(missed) ? List.of() : missed;
        before = listing;
        Uninterruptibles.sleepUninterruptibly(PAUSE.multipliedBy(i));
      }
    } catch (FileNotFoundException | NoSuchFileException e) {
      throw new ForagerException(
          "Cannot read "
              + Locations.shown(location)
              + ": no such file or folder. Correct the LOCATION, or drop the partition.");
    } catch (IOException e) {
      throw Locations.unreadable(location, e);
    }
    throw new ForagerException(
        "Cannot list "
            + Locations.shown(location)
            + ": its files keep being renamed. Run the load when that has ended.");
  }
}
