package dev.forager.sink;

import dev.forager.error.Printable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ReflectionUtils;

/** Makes the classes that tables and settings name, which may come from {@code ADD JAR}. */
public final class UserClasses {
  private UserClasses() {}

  public static <T> T create(String name, Class<T> kind, Configuration configuration) {
    try {
      Class<?> found = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
      if (!kind.isAssignableFrom(found)) {
        throw new IllegalArgumentException(name + " is no " + kind.getSimpleName() + ".");
      }
      T instance = kind.cast(found.getDeclaredConstructor().newInstance());
      ReflectionUtils.setConf(instance, configuration);
      return instance;
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "there is no class " + Printable.of(name) + ". Check its spelling, or ADD JAR its jar.",
          e);
    } catch (ReflectiveOperationException | LinkageError e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new IllegalArgumentException(
          name + " does not start (" + cause + "). It must be built for Hive 4.", e);
    }
  }
}
