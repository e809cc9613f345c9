package dev.forager.session.state;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A value that is made on a thread of its own, so that slow starts overlap. */
public final class Background<T> implements Supplier<T> {
  private final CompletableFuture<T> value;

  private Background(CompletableFuture<T> value) {
    this.value = value;
  }

  public static <T> Background<T> make(String name, Supplier<T> maker) {
    return new Background<>(CompletableFuture.supplyAsync(maker, work -> start(name, work)));
  }

  /** Runs work whose failure can be ignored, because it comes again when the work is needed. */
  public static void warmUp(String name, Runnable work) {
    make(
        name,
        () -> {
          work.run();
          return true;
        });
  }

  private static void start(String name, Runnable work) {
    Thread thread = new Thread(work, "forager-start-" + name);
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public T get() {
    try {
      return value.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(e.getCause() == null ? e : e.getCause());
      throw e;
    }
  }

  /** Waits for the value, and hands it over unless making it failed. */
  public void ifMade(Consumer<T> user) {
    T made = value.exceptionally(failure -> null).join();
    if (made != null) {
      user.accept(made);
    }
  }
}
