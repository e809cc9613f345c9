package dev.forager.session.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.plan.Column;
import dev.forager.plan.Setting;
import dev.forager.session.state.SessionSettings;
import dev.forager.vector.RowText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Prints rows as Hive's command line does, with tabs between the values. */
public record TabbedPrinter(SessionSettings settings, OutputStream out) implements ResultPrinter {
  @Override
  public Result begin(List<Column> columns) throws IOException {
    RowText text = new RowText(columns);
    if (settings.all().flag(Setting.PRINT_HEADER)) {
      String names = String.join("\t", columns.stream().map(Column::name).toList());
      out.write((names + "\n").getBytes(UTF_8));
    }
    return new Result() {
      @Override
      public void accept(VectorizedRowBatch batch) throws IOException {
        text.print(batch, out);
      }

      @Override
      public void end() throws IOException {
        out.flush();
      }
    };
  }
}
