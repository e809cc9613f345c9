package dev.forager.session;

import dev.forager.error.Position;
import dev.forager.exec.kernel.Cells;
import dev.forager.plan.Setting;
import dev.forager.plan.TableName;
import dev.forager.session.driver.QueryDriver;
import dev.forager.session.report.ResultPrinter;
import dev.forager.session.state.SessionSettings;
import dev.forager.sql.Job;
import dev.forager.sql.JobStatement;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.sql.syntax.Statement;
import dev.forager.sql.syntax.StatementText;
import dev.forager.vector.Vectors;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Counts a table's rows for {@code ANALYZE}, as Hive would: a bad line is a row too. */
record RowCounter(SessionSettings settings, QueryDriver driver) {
  long count(TableName table) {
    String query =
        "SELECT count(*) FROM %s.%s"
            .formatted(StatementText.quoted(table.database()), StatementText.quoted(table.table()));
    JobStatement step =
        Job.check(List.of(new Statement.Parsed(new Position(1, 1), query, HiveSyntax.parse(query))))
            .steps()
            .get(0);
    OneNumber result = new OneNumber();
    settings.with(
        Setting.BAD_LINES,
        "null",
        () -> driver.select((JobStatement.Selection) step, columns -> result));
    return result.value;
  }

  private static final class OneNumber implements ResultPrinter.Result {
    long value;

    @Override
    public void accept(VectorizedRowBatch batch) {
      if (batch.size > 0) {
        value = Cells.whole(batch.cols[0], Vectors.row(batch, 0));
      }
    }

    @Override
    public void end() {}
  }
}
