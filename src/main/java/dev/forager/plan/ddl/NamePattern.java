package dev.forager.plan.ddl;

import com.google.common.base.Splitter;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.jspecify.annotations.Nullable;

/** The pattern of a {@code SHOW}. */
public final class NamePattern {
  private NamePattern() {}

  /**
   * Takes the wildcards of Hive 4, {@code %} and {@code _}, and the older {@code *} and {@code |}.
   */
  public static List<String> like(List<String> names, @Nullable String pattern) {
    if (pattern == null) {
      return names;
    }
    List<String> choices =
        Splitter.on('|')
            .trimResults()
            .splitToList(pattern.replace('%', '*').replace('_', '?').replace("\\?", "_"));
    return names.stream()
        .filter(name ->
            choices.stream()
                .anyMatch(each -> FilenameUtils.wildcardMatch(name, each, IOCase.INSENSITIVE)))
        .toList();
  }
}
