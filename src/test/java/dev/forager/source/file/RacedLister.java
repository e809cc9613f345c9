package dev.forager.source.file;

import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Lets other packages' tests change a folder in the middle of its listing. */
public final class RacedLister {
  private RacedLister() {}

  public static Lister of(Configuration configuration, Runnable beforeEachEntry) {
    return new Lister(configuration, Set.of(), beforeEachEntry);
  }
}
