package dev.forager.format.registry;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ReflectionUtils;

/** Makes the classes that tables and settings name, which may come from {@code ADD JAR}. */
public final class UserClasses {
  private UserClasses() {}

  /**
   * An instance, made and configured as Hive does it.
   *
   * @throws ClassCastException if the class is of another kind
   */
  public static <T> T create(String name, Class<T> kind, Configuration configuration)
      throws ClassNotFoundException {
    Class<?> found = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
    return ReflectionUtils.newInstance(found.asSubclass(kind), configuration);
  }
}
