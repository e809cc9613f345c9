package dev.forager.beam;

import dev.forager.plan.stage.StagePlan;
import dev.forager.task.shuffle.BlockStore;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The blocks of the pipelines that the DirectRunner is running. It would keep a shuffle in memory,
 * so there the blocks stay in local files, and its shuffle only tells a task that its turn has
 * come. Steps are deserialized copies, so a static map is the only place where they can meet.
 */
final class LocalShuffles {
  private static final Map<String, BlockStore> STORES = new ConcurrentHashMap<>();

  private LocalShuffles() {}

  static BlockStore of(String pipeline, StagePlan plan) {
    return STORES.computeIfAbsent(pipeline, id -> new BlockStore(plan));
  }

  static void remove(String pipeline) {
    Optional.ofNullable(STORES.remove(pipeline)).ifPresent(BlockStore::close);
  }
}
