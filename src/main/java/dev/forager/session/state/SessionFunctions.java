package dev.forager.session.state;

import com.google.common.collect.Sets;
import dev.forager.catalog.Databases;
import dev.forager.error.Printable;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Macro;
import dev.forager.storage.HadoopUser;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The user's code in a session: its temporary functions, and the jars and files that it added. */
public final class SessionFunctions {
  private final SessionSettings settings;
  private final SessionTables tables;
  private final Resources resources;
  private final Consumer<String> notes;
  private final Map<String, String> temporary = new HashMap<>();
  private final Macros macros = new Macros();

  public SessionFunctions(
      SessionSettings settings,
      SessionTables tables,
      LocalScratch scratch,
      Consumer<String> notes) {
    this.settings = settings;
    this.tables = tables;
    this.resources = new Resources(scratch);
    this.notes = notes;
  }

  public List<String> jars() {
    return resources.jars();
  }

  public void add(Ddl.Resource resource) {
    if (resource.type() == Ddl.Resource.Type.FILE) {
      resources.addFiles(resource.path(), settings.configuration());
    } else if (!resources.addJars(resource.path(), settings.configuration())) {
      notes.accept(
          "There is no jar %s. That matters only if a class turns out to be missing."
              .formatted(Printable.of(resource.path())));
    }
  }

  /** The local paths of those that were added. */
  public List<String> added(Ddl.Resource.Type type) {
    return type == Ddl.Resource.Type.JAR ? resources.jars() : resources.files();
  }

  /** Without paths, it takes away all of that type. */
  public void delete(Ddl.Resource.Type type, List<String> paths) {
    resources.delete(type, paths, settings.configuration());
  }

  public void define(Ddl.CreateTemporaryFunction function) {
    function.resources().forEach(this::add);
    macros.drop(function.name());
    temporary.put(function.name(), function.className());
  }

  public void define(Macro macro) {
    macros.define(macro);
    temporary.remove(macro.name());
  }

  public void drop(String name) {
    temporary.remove(name);
  }

  public void dropMacro(String name) {
    macros.drop(name);
  }

  /** A macro hides any function of its name. Ask again for each call in its body. */
  public Optional<Macro> macro(String lowerCaseName) {
    return macros.find(lowerCaseName);
  }

  /** Those of the temporary functions and the macros. */
  Set<String> temporaryNames() {
    return Sets.union(temporary.keySet(), macros.names());
  }

  /** The name with its database, if it is that of a permanent function in the current one. */
  String qualified(String name) {
    boolean permanent =
        !name.contains(".")
            && !temporary.containsKey(name)
            && !Functions.isBuiltIn(name)
            && Databases.function(tables.catalog(), tables.database(), name).isPresent();
    return permanent ? tables.database() + "." + name : name;
  }

  /**
   * Looks up the permanent functions among {@code calls} and behind their macros, and adds the jars
   * that they name.
   */
  public Environment environment(Set<String> calls) {
    // Making the configuration is what tells Hadoop of Kerberos, and so who the user is.
    settings.configuration();
    Map<String, String> classes = new HashMap<>();
    for (String name : macros.functionsBehind(calls)) {
      if (temporary.containsKey(name)) {
        classes.put(name, temporary.get(name));
      } else if (!Functions.isBuiltIn(name)) {
        int dot = name.indexOf('.');
        Databases.function(
                tables.catalog(),
                dot < 0 ? tables.database() : name.substring(0, dot),
                name.substring(dot + 1))
            .ifPresent(function -> {
              function.resources().forEach(this::add);
              classes.put(name, function.className());
            });
      }
    }
    return new Environment(
        settings.all(),
        resources.jars(),
        resources.files(),
        classes,
        tables.database(),
        HadoopUser.name(),
        Instant.now());
  }
}
