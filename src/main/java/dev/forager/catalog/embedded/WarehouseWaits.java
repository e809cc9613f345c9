package dev.forager.catalog.embedded;

import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Who hears of long waits for a warehouse. There is one listener for the JVM, as there is one
 * metastore, so that a load's commit step waits as its driver does.
 */
public final class WarehouseWaits {
  private static volatile @Nullable WaitListener listener;

  private WarehouseWaits() {}

  /** With null, as at first, a long wait is logged and lasts as long as it may. */
  public static void reportTo(@Nullable WaitListener next) {
    listener = next;
  }

  static void note(String text) {
    WaitListener current = listener;
    if (current == null) {
      LoggerFactory.getLogger(WarehouseWaits.class).warn("{}", text);
    } else {
      current.note(text);
    }
  }

  static boolean givesUp() {
    WaitListener current = listener;
    return current != null && current.givesUp();
  }
}
