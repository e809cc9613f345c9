package dev.forager.session;

import dev.forager.pipeline.Launcher;
import dev.forager.sql.Script;
import java.util.regex.Pattern;

/** Starts Beam while the script is parsed and the metastore opens, since each takes a second. */
public final class WarmUp {
  /** A wrong guess only costs time. */
  private static final Pattern LOADS =
      Pattern.compile("(?is)\\binsert\\b|^create\\b.*\\bselect\\b");

  private WarmUp() {}

  public static void start(Script script, Launcher launcher) {
    if (script.mentions(LOADS)) {
      Background.warmUp("beam", launcher::warmUp);
    }
  }
}
