package dev.forager.exec.exchange;

import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.stage.Packing;
import java.util.ArrayList;
import java.util.List;

/**
 * Where each carried column is in a packed row. One that can be read from the key is stored once.
 */
final class PackedLayout {
  /** The first keys, up to the last that gives a column. Each has its column, or else -1. */
  final List<Integer> keys = new ArrayList<>();

  final List<Integer> payload;

  PackedLayout(Packing packing) {
    payload = new ArrayList<>(packing.carried());
    int useful = 0;
    for (SortKey key : packing.keys()) {
      if (key.descending() || !readsBackExactly(key.value().type())) {
        break;
      }
      int column = key.value() instanceof Expression.Input input ? input.index() : -1;
      boolean gives = payload.remove(Integer.valueOf(column));
      keys.add(gives ? column : -1);
      useful = gives ? keys.size() : useful;
    }
    keys.subList(useful, keys.size()).clear();
  }

  private static boolean readsBackExactly(String type) {
    return !type.equals("double") && !type.equals("float") && !type.contains("<");
  }
}
