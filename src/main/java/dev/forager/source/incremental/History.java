package dev.forager.source.incremental;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an incremental load knows of those before it.
 *
 * @param ledger what {@link Increment#ledgerAfter} gave for the last load; null before the first
 * @param home the target's folder
 * @param formerHomes the target's folder at the last load from each source, where that is known
 * @param otherSources the tables that earlier statements of the script took into the same target
 */
public record History(
    @Nullable String ledger,
    String home,
    Map<String, String> formerHomes,
    Set<String> otherSources) {}
