package dev.forager.session.retry;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.forager.catalog.Databases;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Setting;
import dev.forager.plan.ddl.Ddl;
import dev.forager.session.state.SessionOptions;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.Job;
import dev.forager.sql.JobStatement;
import dev.forager.sql.syntax.Statement;
import dev.forager.storage.Storage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * All that decides which rows a run puts where. A try in which any of it differs is no retry, and
 * skipping its statements would lose their rows.
 */
public final class RunIdentity {
  /**
   * Hive's and Hadoop's limits, resources and credentials: changing one is how a failed try gets
   * its remedy.
   */
  private static final Pattern MAY_CHANGE =
      Pattern.compile(
          "hive\\.(exec\\.(max|parallel|reducers)|metastore|msck|cli|tez|root\\.logger).*"
              + "|(fs|dfs|ipc|hadoop|metastore|mapred|mapreduce|tez|yarn|spark)\\..*");

  /** Those of a site's many settings that change how lines are read. */
  private static final Pattern READING = Pattern.compile("(forager|textinputformat)\\..*");

  private static final Pattern ABSOLUTE = Pattern.compile("/|[a-zA-Z][a-zA-Z0-9+.-]*:/");

  private final String script;

  /** Hashes, since a value may be secret, by the words for each part. The words are stored too. */
  private final Map<String, String> parts = new LinkedHashMap<>();

  /** Begins the run's log, or takes it up if this is a true retry. */
  public static RunLog openLog(
      String runId,
      Job job,
      SessionOptions options,
      SessionSettings settings,
      SessionTables tables) {
    String home = Databases.location(tables.catalog(), "default");
    RunIdentity identity = new RunIdentity(job, options, settings);
    RunLog log = RunLog.open(home, runId, identity.text(), settings.configuration());
    identity.checkRetryOf(log.firstIdentity(), runId);
    return log;
  }

  private RunIdentity(Job job, SessionOptions options, SessionSettings settings) {
    script = job.fingerprint();
    Configuration configuration = settings.configuration();
    add("--database", Stream.of(options.database()));
    add("settings from --hiveconf or the site files", settings(options));
    add("time zone", Stream.of(settings.all().timeZone().normalized().getId()));
    add("default file system", Stream.of(FileSystem.getDefaultUri(configuration).toString()));
    add(
        "working folder, from which its relative paths start,",
        job.steps().stream()
            .flatMap(step ->
                Stream.concat(
                    relative(localPaths(step))
                        .map(path -> Storage.qualifyLocal(path, configuration)),
                    relative(locations(step)).map(path -> Storage.qualify(path, configuration)))));
  }

  private String text() {
    return parts.entrySet().stream()
        .map(part -> "\n" + part.getKey() + "\t" + part.getValue())
        .collect(Collectors.joining("", script, ""));
  }

  /**
   * Compares the parts that the first try recorded. An earlier release recorded only the script.
   */
  private void checkRetryOf(String first, String runId) {
    for (String line : first.lines().skip(1).toList()) {
      String name = line.substring(0, line.indexOf('\t'));
      if (parts.containsKey(name) && !line.endsWith("\t" + parts.get(name))) {
        throw new UsageException(
            "Cannot retry run %s: its %s changed since the first try. Undo the change, or use a new --runId."
                .formatted(Printable.of(runId), name));
      }
    }
  }

  private void add(String name, Stream<String> values) {
    Hasher hasher = Hashing.sha256().newHasher().putUnencodedChars(script);
    values.forEach(value -> hasher.putInt(value.length()).putUnencodedChars(value));
    parts.put(name, hasher.hash().toString());
  }

  private static Stream<String> settings(SessionOptions options) {
    Map<String, String> all = new TreeMap<>(options.site().values());
    all.keySet().removeIf(key -> !READING.matcher(key).matches());
    all.putAll(options.given().values());
    all.remove(Setting.TIME_ZONE.key());
    return all.entrySet().stream()
        .filter(setting -> !mayChange(setting.getKey()))
        .flatMap(setting -> Stream.of(setting.getKey(), setting.getValue()));
  }

  private static boolean mayChange(String key) {
    return Setting.named(key)
        .map(known -> known.is(Setting.Trait.REMEDY))
        .orElseGet(() -> MAY_CHANGE.matcher(key).matches());
  }

  private static Stream<String> relative(List<String> paths) {
    return paths.stream().filter(path -> !path.isEmpty() && !ABSOLUTE.matcher(path).lookingAt());
  }

  private static List<String> localPaths(JobStatement step) {
    if (step.statement() instanceof Statement.AddJars add) {
      return add.paths();
    } else if (step.statement() instanceof Statement.AddFiles add) {
      return add.paths();
    }
    Ddl ddl = step instanceof JobStatement.Definition definition ? definition.ddl() : null;
    if (ddl instanceof Ddl.CreateFunction create) {
      return create.resources().stream().map(Ddl.Resource::path).toList();
    } else if (ddl instanceof Ddl.CreateTemporaryFunction create) {
      return create.resources().stream().map(Ddl.Resource::path).toList();
    }
    return ddl instanceof Ddl.LoadData load && load.local() ? List.of(load.path()) : List.of();
  }

  /** Paths on the default file system. A partition's starts from its table's folder instead. */
  private static List<String> locations(JobStatement step) {
    Ddl ddl = step instanceof JobStatement.Definition definition ? definition.ddl() : null;
    String location = null;
    if (step instanceof JobStatement.Selection selection && selection.create() != null) {
      location = selection.create().definition().location();
    } else if (ddl instanceof Ddl.CreateTable create) {
      location = create.definition().location();
    } else if (ddl instanceof Ddl.SetLocation set && set.partition().isEmpty()) {
      location = set.location();
    } else if (ddl instanceof Ddl.CreateDatabase create) {
      location = create.location();
    } else if (ddl instanceof Ddl.LoadData load && !load.local()) {
      location = load.path();
    }
    return location == null ? List.of() : List.of(location);
  }
}
