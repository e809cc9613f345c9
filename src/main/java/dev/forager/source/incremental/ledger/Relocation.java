package dev.forager.source.incremental.ledger;

import com.google.common.base.Strings;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A folder that was copied or moved with a target in it, and its source too.
 *
 * @param from like {@code to}, it ends in a slash
 */
record Relocation(String from, String to) {
  /** The widest move that takes the one folder to the other, if the source went along. */
  static Optional<Relocation> between(String formerHome, String home, List<String> locations) {
    String same = Strings.commonSuffix(formerHome + "/", home + "/");
    int kept = same.length() - same.indexOf('/') - 1;
    String from = (formerHome + "/").substring(0, formerHome.length() + 1 - kept);
    String to = (home + "/").substring(0, home.length() + 1 - kept);
    return Optional.of(new Relocation(from, to))
        .filter(move -> locations.stream().anyMatch(location -> move.covers(location + "/")));
  }

  /**
   * For a ledger that does not say where its target was. The source has moved along if none of the
   * known files is in its folders, and one was where a listed one is, as seen from the target.
   */
  static Optional<Relocation> inferred(String home, List<String> listed, List<String> known) {
    Set<String> folders = listed.stream().map(Relocation::parent).collect(Collectors.toSet());
    Set<String> knownFolders = known.stream().map(Relocation::parent).collect(Collectors.toSet());
    if (!Collections.disjoint(folders, knownFolders)) {
      return Optional.empty();
    }
    for (String folder : folders) {
      String to = parent(Strings.commonPrefix(home, folder));
      String below = "/" + folder.substring(to.length());
      for (String old : knownFolders) {
        if (below.length() > 1 && old.endsWith(below)) {
          String from = old.substring(0, old.length() - below.length() + 1);
          return Optional.of(new Relocation(from, to));
        }
      }
    }
    return Optional.empty();
  }

  String of(String path) {
    return path.startsWith(from) && !covers(path) ? to + path.substring(from.length()) : path;
  }

  /** Whether the path is in the new folder. Either folder may lie inside the other. */
  private boolean covers(String path) {
    return path.startsWith(to) && !(from.startsWith(to) && path.startsWith(from));
  }

  private static String parent(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }
}
