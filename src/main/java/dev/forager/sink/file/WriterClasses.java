package dev.forager.sink.file;

import dev.forager.error.Printable;
import dev.forager.format.registry.UserClasses;
import org.apache.hadoop.conf.Configuration;

/** Makes a writer's {@link UserClasses}, and words a failure as a refusal of the table. */
public final class WriterClasses {
  private WriterClasses() {}

  public static <T> T create(String name, Class<T> kind, Configuration configuration) {
    try {
      return UserClasses.create(name, kind, configuration);
    } catch (ClassCastException e) {
      throw new IllegalArgumentException(name + " is no " + kind.getSimpleName() + ".", e);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "there is no class " + Printable.of(name) + ". Check its spelling, or ADD JAR its jar.",
          e);
    } catch (RuntimeException | LinkageError e) {
      // Hadoop wraps what reflection throws.
      Throwable thrown = e.getCause() instanceof ReflectiveOperationException inner ? inner : e;
      Throwable cause = thrown.getCause() == null ? thrown : thrown.getCause();
      throw new IllegalArgumentException(
          name + " does not start (" + cause + "). It must be built for Hive 4.", e);
    }
  }
}
