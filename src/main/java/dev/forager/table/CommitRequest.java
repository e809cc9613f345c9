package dev.forager.table;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a load asks to have committed.
 *
 * @param loadId the same for every retry of this load, and for no other load into the table
 * @param staging the {@link Staging#folder} that holds the files
 * @param overwritten the partitions that got rows which {@link
 *     dev.forager.plan.Target#marksOverwrites} marks
 * @param sourceEmpty whether the source had no lines at all
 * @param sources the tables that the statement reads, whose files it never removes. The target may
 *     be one; then an overwrite fails rather than erase rows that another load added after {@link
 *     WarehouseTable#stage}
 * @param lookupSources the positions of those sources that only enrich the rows
 * @param record any text, which comes back in {@link Committed}
 * @param newTable the table to create at the commit point, for {@code CREATE TABLE AS}
 */
public record CommitRequest(
    String loadId,
    Target target,
    String staging,
    List<StagedFile> files,
    Set<List<String>> overwritten,
    Settings settings,
    boolean sourceEmpty,
    List<Source> sources,
    Set<Integer> lookupSources,
    String record,
    List<Checkpoint> checkpoints,
    @Nullable TableHandle newTable)
    implements Serializable {
  public CommitRequest {
    files = List.copyOf(files);
    overwritten = Set.copyOf(overwritten);
    sources = List.copyOf(sources);
    lookupSources = Set.copyOf(lookupSources);
    checkpoints = List.copyOf(checkpoints);
  }
}
