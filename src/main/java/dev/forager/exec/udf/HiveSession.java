package dev.forager.exec.udf;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.plan.Environment;
import dev.forager.plan.Setting;
import dev.forager.plan.expression.Determinism;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.security.HiveAuthenticationProvider;
import org.apache.hadoop.hive.ql.security.SessionStateUserAuthenticator;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * The thread-bound state that Hive's type checker and functions read. The session is never started,
 * because that would open a metastore and make scratch folders.
 */
public final class HiveSession implements AutoCloseable {
  /** Making a HiveConf parses several XML files, and copying one does not. Never changed. */
  private static final HiveConf DEFAULTS = defaults();

  private final Environment environment;
  private final Configuration configuration;
  private final AddedFiles loader;
  private final SplittableRandom random;
  private final SessionState state;
  private final @Nullable SessionState outerState = SessionState.get();
  private final ClassLoader outerLoader = Thread.currentThread().getContextClassLoader();
  private final Map<String, FunctionInfo> functions = new HashMap<>();
  private final IdentityHashMap<GenericUDF, String> started = new IdentityHashMap<>();
  private @Nullable MapredContext context;

  public HiveSession(Environment environment, Configuration configuration, long seed) {
    this.random = new SplittableRandom(seed);
    this.environment = environment;
    this.configuration = configuration;
    this.loader = new AddedFiles(environment.files(), outerLoader);
    HiveConf conf = new HiveConf(DEFAULTS);
    applySettings(conf);
    conf.setVar(HiveConf.ConfVars.HIVE_SESSION_ID, "forager");
    state = new Unstarted(conf, environment);
    conf.setClassLoader(loader);
    state.setCurrentDatabase(environment.database());
    bind();
  }

  private static HiveConf defaults() {
    HiveConf conf = new HiveConf();
    conf.setClassLoader(HiveSession.class.getClassLoader());
    return conf;
  }

  /** Makes this the current thread's session, if it is not already. */
  public void bind() {
    if (!state.equals(SessionState.get())) {
      SessionState.setCurrentSessionState(state);
    }
  }

  /** The numbers for one more call of {@code rand()}. */
  public SplittableRandom nextRandom() {
    return random.split();
  }

  public HiveConf conf() {
    return state.getConf();
  }

  /** The path of the added file of this name. */
  public Optional<String> addedFile(String name) {
    return loader.pathOf(name);
  }

  boolean isUsers(String name) {
    return environment.functions().containsKey(name);
  }

  /** Whether the name means one of the functions that come with Hive. */
  public boolean isHives(String name) {
    return !isUsers(name) && BuiltIns.ownClass(name) == null;
  }

  /** The function of this lower-case name. From now on, Hive's type checker finds it too. */
  public @Nullable FunctionInfo find(String name) {
    return functions.computeIfAbsent(
        name,
        key -> {
          String className = environment.functions().getOrDefault(name, BuiltIns.ownClass(name));
          return className == null ? BuiltIns.hives(name) : register(name, className);
        });
  }

  public Determinism determinism(String name) {
    Determinism inherited = BuiltIns.determinism(find(name));
    if (!isUsers(name) || inherited != Determinism.DETERMINISTIC) {
      return inherited;
    }
    // Every UDF inherits "deterministic", counters too, so only a class's own word counts.
    UDFType own = require(name).getFunctionClass().getDeclaredAnnotation(UDFType.class);
    return own != null && own.deterministic() ? inherited : Determinism.VOLATILE;
  }

  public FunctionInfo require(String name) {
    FunctionInfo info = find(name);
    if (info == null) {
      throw new UsageException(
          "Cannot find the function "
              + Printable.of(name)
              + ". Check its spelling, or declare it with CREATE TEMPORARY FUNCTION.");
    }
    return info;
  }

  private FunctionInfo register(String name, String className) {
    String problem = "Cannot load the function " + name + ": ";
    FunctionInfo info;
    try {
      info = FunctionRegistry.registerTemporaryUDF(name, Class.forName(className, true, loader));
    } catch (ClassNotFoundException e) {
      throw new UsageException(
          problem + "there is no class " + className + ". Name its jar in ADD JAR.");
    } catch (RuntimeException | LinkageError e) {
      throw new UsageException(problem + FunctionFailure.reason(e));
    }
    if (info == null) {
      throw new UsageException(
          problem + className + " is not a UDF, GenericUDF, UDAF or GenericUDTF.");
    }
    if (isUsers(name)) {
      RelativeNames.check(name, info.getFunctionClass(), environment.files());
    }
    return info;
  }

  /** Prepares a function for rows, as a Hive task does. It is closed with the session. */
  ObjectInspector start(String name, GenericUDF function, ObjectInspector[] arguments)
      throws UDFArgumentException {
    function.configure(context());
    started.put(function, name);
    return function.initialize(arguments);
  }

  MapredContext context() {
    if (context == null) {
      context = MapredContext.createDummy(configuration);
      applySettings(context.getJobConf());
      context.getJobConf().setClassLoader(loader);
    }
    return context;
  }

  private void applySettings(Configuration conf) {
    environment.settings().values().forEach(conf::set);
    conf.set(Setting.TIME_ZONE.key(), environment.settings().timeZone().getId());
  }

  @Override
  public void close() {
    try {
      started.forEach(HiveSession::stop);
    } finally {
      if (state.equals(SessionState.get())) {
        if (outerState == null) {
          SessionState.detachSession();
        } else {
          SessionState.setCurrentSessionState(outerState);
        }
      }
      if (Thread.currentThread().getContextClassLoader() == loader) {
        Thread.currentThread().setContextClassLoader(outerLoader);
      }
    }
  }

  private static void stop(GenericUDF function, String name) {
    try {
      function.close();
    } catch (IOException | RuntimeException e) {
      throw new FunctionFailure(name, e);
    }
  }

  private static final class Unstarted extends SessionState {
    private final Instant now;

    Unstarted(HiveConf conf, Environment environment) {
      super(conf, environment.user());
      now = environment.now();
      err = new SessionStream(OutputStream.nullOutputStream());
      info = err;
    }

    @Override
    public Instant getQueryCurrentTimestamp() {
      // As in Hive on Java 8. A finer time would make each row unwritable for Avro.
      return now.truncatedTo(ChronoUnit.MILLIS);
    }

    /** Hive's own would first set up authorization, and for that open a metastore. */
    @Override
    public HiveAuthenticationProvider getAuthenticator() {
      HiveAuthenticationProvider authenticator = new SessionStateUserAuthenticator();
      authenticator.setSessionState(this);
      return authenticator;
    }

    /** Hive ships the files that a function says it needs. Here it opens them where they are. */
    @Override
    public List<String> add_resources(ResourceType type, Collection<String> values) {
      return List.copyOf(values);
    }
  }
}
