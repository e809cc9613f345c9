package dev.forager.source.account;

import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;

/** The settings that hold for a source as a whole. */
public final class SourceSettings {
  private SourceSettings() {}

  /** The session's over the table's own, which every partition holds. */
  public static Settings of(Source source, Settings session) {
    return source.parts().isEmpty()
        ? session
        : session.over(source.parts().get(0).descriptor().properties());
  }

  public static boolean isIncremental(Source source, Settings session) {
    return of(source, session).flag(Setting.INCREMENTAL);
  }
}
