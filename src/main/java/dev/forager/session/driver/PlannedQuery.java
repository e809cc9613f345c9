package dev.forager.session.driver;

import dev.forager.source.ScanPlan;
import dev.forager.source.account.ScanResult;
import dev.forager.source.account.ScanSummary;
import dev.forager.task.QueryPlan;
import java.util.List;

/** A query whose input is listed and dealt out to tasks, ready to run here or in a pipeline. */
public record PlannedQuery(QueryPlan query, ScanPlan scan) {
  /** The account of what some of its tasks have read. */
  ScanSummary summary(List<ScanResult> results) {
    return ScanSummary.of(query.sources(), results, query.environment().settings());
  }
}
