package dev.forager.exec.udf;

import com.google.common.collect.Sets;
import dev.forager.error.UsageException;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.plan.expression.Determinism;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.jspecify.annotations.Nullable;

/** Which functions exist without {@code CREATE FUNCTION}. */
public final class BuiltIns {
  /**
   * Forager's own functions: the class of a {@code GenericUDF} for each name. A class is loaded
   * only when a script calls it, and its results are reused for repeated arguments.
   */
  private static final Map<String, OwnFunction> OWN =
      Map.of(
          "geoip", new OwnFunction("GeoIp", "(ip, 'file.mmdb') - Returns where the address is"),
          "mask_ip", new OwnFunction("MaskIp", "(ip) - Returns the address's /24 or /48 network"),
          "url_decode",
              new OwnFunction("UrlDecode", "(text[, 'charset']) - Decodes percent escapes"),
          "user_agent",
              new OwnFunction("UserAgent", "(text) - Returns the browser, system and device"));

  /** Hive's functions that reach for a HiveServer, its authorizer or its metastore. */
  private static final Set<String> SERVER_ONLY =
      Set.of(
          "current_authorizer",
          "current_groups",
          "get_llap_splits",
          "get_splits",
          "get_sql_schema",
          "restrict_information_schema",
          "surrogate_key");

  /** A class in {@code dev.forager.function}, and what DESCRIBE FUNCTION prints after the name. */
  private record OwnFunction(String simpleName, String usage) {}

  private BuiltIns() {}

  public static boolean exists(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    return OWN.containsKey(key) || FunctionRegistry.getFunctionNames().contains(key);
  }

  /** The names of all that can be called. */
  public static Set<String> names() {
    return Sets.difference(
            Sets.union(OWN.keySet(), FunctionRegistry.getFunctionNames()), SERVER_ONLY)
        .stream()
        // Hive registers a second copy of each window function under such a name.
        .filter(name -> !name.startsWith("@_"))
        .collect(Collectors.toSet());
  }

  /** The name of the class behind a lower-case name. */
  public static Optional<String> className(String name) {
    return Optional.ofNullable(ownClass(name))
        .or(() ->
            Optional.ofNullable(registered(name))
                .map(FunctionInfo::getFunctionClass)
                .map(Class::getName));
  }

  static @Nullable String ownClass(String name) {
    OwnFunction own = OWN.get(name);
    return own == null ? null : "dev.forager.function." + own.simpleName;
  }

  /** One line about a function of Forager's own. */
  public static Optional<String> usage(String name) {
    return Optional.ofNullable(OWN.get(name)).map(own -> name + own.usage);
  }

  static @Nullable FunctionInfo hives(String name) {
    if (SERVER_ONLY.contains(name)) {
      throw new UsageException("Cannot call " + name + ": it works only inside a Hive server.");
    }
    return registered(name);
  }

  private static @Nullable FunctionInfo registered(String name) {
    try {
      // For a name that it lacks, the registry would turn to a session and a metastore.
      return FunctionRegistry.getFunctionNames().contains(name)
          ? FunctionRegistry.getFunctionInfo(name)
          : null;
    } catch (SemanticException e) {
      throw new UsageException("Cannot call " + name + ": " + FunctionFailure.reason(e));
    }
  }

  static Determinism determinism(@Nullable FunctionInfo function) {
    if (function == null || !function.isGenericUDF()) {
      return Determinism.DETERMINISTIC;
    }
    GenericUDF instance = function.getGenericUDF();
    if (FunctionRegistry.isStateful(instance)) {
      return Determinism.STATEFUL;
    }
    return FunctionRegistry.isConsistentWithinQuery(instance)
        ? Determinism.DETERMINISTIC
        : Determinism.VOLATILE;
  }
}
