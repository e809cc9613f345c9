package dev.forager.plan;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The session's state at one statement: all that a worker needs to compute what the driver would.
 *
 * @param settings {@code SET} values over those of the site files, with the time zone fixed
 * @param jars paths from {@code ADD JAR}; whoever runs a task puts them on the thread's context
 *     class loader
 * @param files local paths from {@code ADD FILE}
 * @param functions the class of each user function, by its name in lower case ({@code f} or {@code
 *     db.f})
 * @param now the value of {@code current_timestamp}
 */
public record Environment(
    Settings settings,
    List<String> jars,
    List<String> files,
    Map<String, String> functions,
    String database,
    String user,
    Instant now)
    implements Serializable {
  public Environment {
    jars = List.copyOf(jars);
    files = List.copyOf(files);
    functions = Map.copyOf(functions);
  }

  public Environment withSettings(Settings other) {
    return new Environment(other, jars, files, functions, database, user, now);
  }

  public Environment withResources(List<String> otherJars, List<String> otherFiles) {
    return new Environment(settings, otherJars, otherFiles, functions, database, user, now);
  }

  /** A fresh session's environment. */
  public static Environment of(Settings settings) {
    return new Environment(
        settings,
        List.of(),
        List.of(),
        Map.of(),
        "default",
        System.getProperty("user.name"),
        Instant.now());
  }
}
