package dev.forager.table.hive.journal;

import dev.forager.storage.ProcessName;
import dev.forager.storage.disk.FolderPermissions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A load's claim on its staging folder, and what it knew of the table when it began. A staging
 * folder without one is dead, and cannot be committed.
 *
 * @param shape the table's {@link TableShape}; null if the table is temporary or yet to be made
 * @param journalNumber the newest entry when the load began
 * @param sessionLocations a temporary table's partition folders, which only the driver knows
 * @param temporaryTables the locations of the session's other temporary tables
 */
public record Lease(
    String loadId,
    ProcessName driver,
    @Nullable TableShape shape,
    long journalNumber,
    FolderPermissions access,
    Map<String, String> sessionLocations,
    List<Claim> temporaryTables) {}
