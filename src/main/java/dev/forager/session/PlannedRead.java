package dev.forager.session;

import dev.forager.source.ScanTask;
import dev.forager.task.QueryPlan;
import java.util.List;

/** A {@code SELECT} for the caller's own pipeline to run. */
public record PlannedRead(QueryPlan query, List<ScanTask> tasks) {}
