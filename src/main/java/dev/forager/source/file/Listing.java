package dev.forager.source.file;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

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

  /** The files of an earlier listing that this one does not have at their paths. */
  List<InputFile> lacking(Listing earlier) {
    Map<String, InputFile> byPath = Maps.uniqueIndex(files, InputFile::path);
    return earlier.files.stream()
        .filter(old -> {
          InputFile file = byPath.get(old.path());
          return file == null || file.replaces(old);
        })
        .toList();
  }

  /** Whether one of those files is here under some name, or compressed. */
  boolean hasAnyOf(List<InputFile> others) {
    ListMultimap<Long, InputFile> byInode = Multimaps.index(others, InputFile::inode);
    Set<String> paths = others.stream().map(InputFile::path).collect(Collectors.toSet());
    return files.stream()
        .anyMatch(file ->
            byInode.get(file.inode()).stream()
                    .anyMatch(other -> file.hasInodeOf(other) || file.hasLengthAndTimeOf(other))
                || (file.isCompressed()
                    && paths.contains(file.path().substring(0, file.path().lastIndexOf('.')))));
  }
}
