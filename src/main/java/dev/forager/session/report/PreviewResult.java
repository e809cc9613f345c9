package dev.forager.session.report;

import dev.forager.plan.Column;
import dev.forager.plan.TableName;
import dev.forager.source.account.ScanSummary;
import java.util.List;

/** What a load would make of the start of its input. */
public record PreviewResult(List<Rows> targets, ScanSummary scan) {
  /**
   * The rows for one table.
   *
   * @param first the first few, as text that is not yet safe to print
   */
  public record Rows(
      TableName table,
      List<Column> columns,
      List<List<String>> first,
      long written,
      long unwritable) {}
}
