package dev.forager.session;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.Catalogs;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.exec.udf.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Ddl;
import dev.forager.storage.HadoopUser;
import dev.forager.storage.Storage;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.ddl.DdlRunner;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** What the statements so far have set up, for the next one to run in. */
final class Context implements AutoCloseable {
  private final UnloadedLines unloadedLines = new UnloadedLines(this);
  private final SessionOptions options;
  private final SessionListener listener;
  private final Background<Catalog> stored;
  private final SessionCatalog catalog;
  private final LocalScratch scratch = new LocalScratch();
  private final Resources resources = new Resources(scratch);
  private final Map<String, String> temporaryFunctions = new HashMap<>();

  private Settings own;
  private String database;
  private @Nullable Configuration configuration;
  private @Nullable GivenRows given;
  private volatile boolean stopping;

  Context(SessionOptions options, SessionListener listener) {
    this.options = options;
    this.listener = listener;
    this.own = options.given();
    this.database = options.database();
    Settings start = settings();
    CatalogAddress address = address(options);
    this.stored = Background.make("metastore", () -> Catalogs.open(address, start));
    this.catalog =
        options.preview()
            ? SessionCatalog.preview(stored, start)
            : new SessionCatalog(stored, start);
  }

  /** A preview changes nothing, so it does not make the warehouse either. */
  private CatalogAddress address(SessionOptions options) {
    return options.preview()
            && options.catalog() instanceof CatalogAddress.Embedded embedded
            && !embedded.exists()
        ? new CatalogAddress.Embedded(scratch.folder().toString())
        : options.catalog();
  }

  void checkDatabase() {
    if (!database.equals("default") && catalog.database(database).isEmpty()) {
      throw Tables.noDatabase(database);
    }
  }

  SessionOptions options() {
    return options;
  }

  UnloadedLines unloadedLines() {
    return unloadedLines;
  }

  SessionListener listener() {
    return listener;
  }

  SessionCatalog catalog() {
    return catalog;
  }

  LocalScratch scratch() {
    return scratch;
  }

  List<String> jars() {
    return resources.jars();
  }

  /** What the caller and the script have set, without the site's values. */
  Settings ownSettings() {
    return own;
  }

  /** The zone is pinned, so that workers in another one compute the same. */
  Settings settings() {
    Settings all = own.over(options.site().values());
    return all.with(Setting.TIME_ZONE, all.timeZone().getId());
  }

  void set(String key, String value) {
    own = own.with(key, value);
    configuration = null;
  }

  void offer(GivenRows rows) {
    given = rows;
  }

  Optional<GivenRows> given() {
    return Optional.ofNullable(given);
  }

  void use(String name) {
    database = name;
  }

  TableName resolve(TableReference table) {
    return table.resolve(database);
  }

  /** It finds classes through the calling thread's loader. */
  Configuration configuration() {
    if (configuration == null) {
      configuration = Storage.configuration(settings());
    }
    configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
    return configuration;
  }

  Commits commits() {
    return new Commits(catalog, configuration());
  }

  DdlRunner ddl(Appendable out) {
    return new DdlRunner(catalog, commits(), configuration(), database, settings(), out);
  }

  /** The table, after any interrupted change to it has been finished. */
  Table settled(TableReference reference) {
    Table table = Tables.require(catalog, resolve(reference));
    Tables.checkPlain(table);
    if (!options.preview()) {
      commits().settle(table);
    }
    return table;
  }

  void add(Ddl.Resource.Type type, String path) {
    if (type != Ddl.Resource.Type.JAR) {
      resources.addFiles(path, configuration());
    } else if (!resources.addJars(path, configuration())) {
      listener.note(
          "There is no jar %s. That matters only if a class turns out to be missing."
              .formatted(Printable.of(path)));
    }
  }

  void defineFunction(String name, String className) {
    temporaryFunctions.put(name, className);
  }

  void dropFunction(String name) {
    temporaryFunctions.remove(name);
  }

  /** Looks up the permanent functions among {@code calls}, and adds the jars that they name. */
  Environment environment(Set<String> calls) {
    // Making the configuration is what tells Hadoop of Kerberos, and so who the user is.
    configuration();
    Map<String, String> functions = new HashMap<>();
    for (String name : calls) {
      if (temporaryFunctions.containsKey(name)) {
        functions.put(name, temporaryFunctions.get(name));
      } else if (!Functions.isBuiltIn(name)) {
        int dot = name.indexOf('.');
        catalog
            .function(dot < 0 ? database : name.substring(0, dot), name.substring(dot + 1))
            .ifPresent(function -> functions.put(name, addResources(function)));
      }
    }
    return new Environment(
        settings(),
        resources.jars(),
        resources.files(),
        functions,
        database,
        HadoopUser.name(),
        Instant.now());
  }

  private String addResources(Function function) {
    if (function.isSetResourceUris()) {
      for (ResourceUri resource : function.getResourceUris()) {
        add(
            resource.getResourceType() == ResourceType.JAR
                ? Ddl.Resource.Type.JAR
                : Ddl.Resource.Type.FILE,
            resource.getUri());
      }
    }
    return function.getClassName();
  }

  /** Any thread may call this. */
  void askToStop() {
    stopping = true;
  }

  void stopIfAsked() {
    if (stopping) {
      throw new ForagerException("Stopped, as asked. Each table has all of its load or none.");
    }
  }

  @Override
  public void close() {
    try (scratch) {
      try {
        catalog.close();
      } finally {
        stored.ifMade(Catalog::close);
      }
    }
  }
}
