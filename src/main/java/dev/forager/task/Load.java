package dev.forager.task;

import dev.forager.catalog.CatalogAddress;
import dev.forager.plan.Settings;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One {@code INSERT} or multi-insert, ready to run. Its tasks travel apart from it, since each
 * worker needs only its own.
 *
 * @param inserts one for each of the query's outputs; none in a {@code SELECT} that runs as a job
 * @param unfinished the paths of files that are left for a later load
 * @param home a folder that belongs to this try of this load alone
 * @param bookmark present in an incremental load
 */
public record Load(
    QueryPlan query,
    List<Insert> inserts,
    CatalogAddress catalog,
    List<String> unfinished,
    @Nullable Bookmark bookmark,
    String home)
    implements Serializable {
  public Load {
    inserts = List.copyOf(inserts);
    unfinished = List.copyOf(unfinished);
  }

  public Settings settings() {
    return query.environment().settings();
  }
}
