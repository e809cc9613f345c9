package dev.forager.session;

import dev.forager.error.Position;
import dev.forager.plan.Setting;
import dev.forager.plan.TableName;
import dev.forager.session.driver.Fetch;
import dev.forager.session.driver.QueryDriver;
import dev.forager.session.report.ResultPrinter;
import dev.forager.session.state.SessionSettings;
import dev.forager.sql.Job;
import dev.forager.sql.JobStatement;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.sql.syntax.Statement;
import dev.forager.sql.syntax.StatementText;
import dev.forager.table.LoadIds;
import dev.forager.vector.Vectors;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Counts a table's rows for {@code ANALYZE}, as Hive would: a bad line is a row too. */
final class RowCounter {
  private final SessionSettings settings;
  private final QueryDriver driver;
  private long rows;

  /**
   * @param fetch the driver's, which prints nothing from now on
   */
  RowCounter(SessionSettings settings, Fetch fetch, QueryDriver driver) {
    this.settings = settings;
    this.driver = driver;
    fetch.printWith(columns ->
        new ResultPrinter.Result() {
          @Override
          public void accept(VectorizedRowBatch batch) {
            if (batch.size > 0) {
              rows =
                  ((LongColumnVector) batch.cols[0])
                      .vector[batch.cols[0].isRepeating ? 0 : Vectors.row(batch, 0)];
            }
          }

          @Override
          public void end() {}
        });
  }

  long count(TableName table) {
    String query =
        "SELECT count(*) FROM %s.%s"
            .formatted(StatementText.quoted(table.database()), StatementText.quoted(table.table()));
    JobStatement step =
        Job.check(List.of(new Statement.Parsed(new Position(1, 1), query, HiveSyntax.parse(query))))
            .steps()
            .get(0);
    settings.with(
        Setting.BAD_LINES, "null", () -> driver.run((JobStatement.Selection) step, LoadIds.next()));
    return rows;
  }
}
