package dev.forager.input;

import java.util.Comparator;
import java.util.List;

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
}
