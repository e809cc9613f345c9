package dev.forager.session;

import dev.forager.load.QueryPlan;
import dev.forager.scan.ScanTask;
import java.util.List;

/** A {@code SELECT} for the caller's own pipeline to run. */
public record PlannedRead(QueryPlan query, List<ScanTask> tasks) {}
