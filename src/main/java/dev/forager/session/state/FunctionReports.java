package dev.forager.session.state;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.exec.udf.BuiltIns;
import dev.forager.plan.Environment;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Macro;
import dev.forager.plan.ddl.NamePattern;
import dev.forager.task.UserCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Description;

/** The lines of {@code SHOW FUNCTIONS} and {@code DESCRIBE FUNCTION}, as Hive words them. */
public record FunctionReports(SessionTables tables, SessionFunctions functions) {
  public List<String> names(Ddl.ShowFunctions statement) {
    Set<String> names = new TreeSet<>(BuiltIns.names());
    names.addAll(functions.temporaryNames());
    for (String database : tables.catalog().databaseNames()) {
      tables.catalog().functionNames(database).forEach(name -> names.add(database + "." + name));
    }
    return NamePattern.like(List.copyOf(names), statement.pattern()).stream()
        .map(Printable::of)
        .toList();
  }

  public List<String> description(Ddl.DescribeFunction statement) {
    String name = statement.name();
    Optional<Macro> macro = functions.macro(name);
    if (macro.isPresent()) {
      String parameters =
          macro.get().parameters().stream()
              .map(each -> each.name() + " " + each.type())
              .collect(Collectors.joining(", "));
      return List.of(Printable.of("%s(%s) - A temporary macro".formatted(name, parameters)));
    }
    Environment environment = functions.environment(Set.of(name));
    Optional<String> users = Optional.ofNullable(environment.functions().get(name));
    String className = users.or(() -> BuiltIns.className(name)).orElse(null);
    if (className == null && !BuiltIns.exists(name)) {
      return List.of("Function '%s' does not exist.".formatted(Printable.of(name)));
    }
    Optional<Description> text =
        Optional.ofNullable(className)
            .flatMap(found -> UserCode.with(environment.jars(), () -> annotation(found)));
    List<String> parts = new ArrayList<>();
    parts.add(
        text.map(Description::value)
            .or(() -> BuiltIns.usage(name).filter(own -> users.isEmpty()))
            .orElse("There is no documentation for function '_FUNC_'"));
    if (statement.extended() && className != null) {
      List<String> synonyms = users.isPresent() ? List.of() : synonyms(name, className);
      if (!synonyms.isEmpty()) {
        parts.add("Synonyms: " + String.join(", ", synonyms));
      }
      text.map(Description::extended).ifPresent(parts::add);
      parts.add("Function class:" + className);
      String kind = functions.temporaryNames().contains(name) ? "TEMPORARY" : "PERSISTENT";
      parts.add("Function type:" + (users.isPresent() ? kind : "BUILTIN"));
    }
    return parts.stream()
        .flatMap(part -> part.replace("_FUNC_", name).lines())
        .map(Printable::of)
        .toList();
  }

  private static List<String> synonyms(String name, String className) {
    return BuiltIns.names().stream()
        .filter(other ->
            !other.equals(name) && BuiltIns.className(other).equals(Optional.of(className)))
        .sorted()
        .toList();
  }

  /** The class is not initialized, so none of its code runs. */
  private static Optional<Description> annotation(String className) {
    try {
      return Optional.ofNullable(
          Class.forName(className, false, Thread.currentThread().getContextClassLoader())
              .getAnnotation(Description.class));
    } catch (ClassNotFoundException e) {
      throw new ForagerException(
          "Cannot find the class %s. Check that ADD JAR names its jar."
              .formatted(Printable.of(className)),
          e);
    }
  }
}
