package dev.forager.beam;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/**
 * An object or a class of a runner, called by name. Forager compiles without Flink, Spark and
 * Dataflow, and asks each only a few things. The tests on real clusters make these calls.
 */
record Foreign(@Nullable Object value) {
  /** The class, for calls of its static methods. */
  static Foreign type(String name) {
    return reflect(() -> Class.forName(name));
  }

  static Foreign options(PipelineOptions options, String type) {
    return reflect(() -> options.as(Class.forName(type).asSubclass(PipelineOptions.class)));
  }

  Foreign construct() {
    return reflect(() -> ConstructorUtils.invokeConstructor((Class<?>) as(Class.class)));
  }

  @CanIgnoreReturnValue
  Foreign call(String method, Object... arguments) {
    return reflect(
        () ->
            value instanceof Class<?> type
                ? MethodUtils.invokeStaticMethod(type, method, arguments)
                : MethodUtils.invokeMethod(value, method, arguments));
  }

  Foreign field(String name) {
    return reflect(() -> FieldUtils.readField(value, name, true));
  }

  <T> T as(Class<T> type) {
    return type.cast(Objects.requireNonNull(value));
  }

  private static Foreign reflect(Callable<@Nullable Object> call) {
    try {
      return new Foreign(call.call());
    } catch (InvocationTargetException e) {
      Throwables.throwIfUnchecked(e.getTargetException());
      throw new IllegalStateException(e.getTargetException());
    } catch (Exception e) {
      throw new IllegalStateException("This release of the runner is not supported", e);
    }
  }
}
