package dev.forager.api;

import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.SiteFiles;
import dev.forager.plan.Settings;
import dev.forager.session.state.SessionOptions;
import dev.forager.sql.syntax.ScriptArguments;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the tables are, and what the command line's options would say. It is immutable. */
public final class Warehouse {
  private final @Nullable Path folder;
  private final @Nullable String uris;
  private final Map<String, String> variables;
  private final Settings settings;
  private final @Nullable String runId;

  private Warehouse(
      @Nullable Path folder,
      @Nullable String uris,
      Map<String, String> variables,
      Settings settings,
      @Nullable String runId) {
    this.folder = folder;
    this.uris = uris;
    this.variables = Map.copyOf(variables);
    this.settings = settings;
    this.runId = runId;
  }

  /** As {@code --warehouse}: an embedded metastore, for runners that stay in this JVM. */
  public static Warehouse embedded(Path folder) {
    return new Warehouse(folder, null, Map.of(), Settings.NONE, null);
  }

  /** As {@code --metastore}, such as {@code thrift://localhost:9083}. */
  public static Warehouse metastore(String uris) {
    return new Warehouse(null, uris, Map.of(), Settings.NONE, null);
  }

  /** As {@code --hivevar}. */
  public Warehouse withVariable(String name, String value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(name, value);
    return new Warehouse(folder, uris, more, settings, runId);
  }

  /** As {@code --hiveconf}. */
  public Warehouse withSetting(String key, String value) {
    return new Warehouse(folder, uris, variables, settings.with(key, value), runId);
  }

  /** As {@code --runId}. Each transform needs an id of its own. */
  public Warehouse withRunId(String id) {
    return new Warehouse(folder, uris, variables, settings, id);
  }

  ScriptArguments arguments() {
    return new ScriptArguments(variables, Map.of(), settings.values());
  }

  SessionOptions options() {
    Settings site = SiteFiles.read();
    return new SessionOptions(
        CatalogAddress.of(folder, uris, site), site, settings, "default", runId, false);
  }
}
