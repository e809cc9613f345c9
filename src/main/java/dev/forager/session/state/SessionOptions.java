package dev.forager.session.state;

import dev.forager.catalog.CatalogAddress;
import dev.forager.plan.Settings;
import org.jspecify.annotations.Nullable;

/**
 * How a session starts.
 *
 * @param site the cluster's settings, which may hold passwords
 * @param given the settings of {@code --hiveconf}
 * @param runId makes a retry skip what an earlier try under the same id has finished
 */
public record SessionOptions(
    CatalogAddress catalog,
    Settings site,
    Settings given,
    String database,
    @Nullable String runId,
    boolean preview) {}
