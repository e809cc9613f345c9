package dev.forager.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.base.Ticker;
import dev.forager.error.Printable;
import dev.forager.plan.Column;
import dev.forager.session.report.ResultPrinter;
import dev.forager.vector.RowText;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Prints results as tables. It holds back one page of rows to measure them, so a result of any size
 * takes little memory.
 *
 * @param screenWidth in columns
 * @param beforeRow may throw, to stop a result that the user has seen enough of
 */
record AlignedPrinter(OutputStream out, IntSupplier screenWidth, Runnable beforeRow, Ticker ticker)
    implements ResultPrinter {
  private static final int PAGE_ROWS = 1000;
  private static final int PAGE_CHARACTERS = 1 << 20;

  /** A query that finds its rows slowly shows them as they come. */
  private static final Duration PAGE_TIME = Duration.ofSeconds(1);

  @Override
  public Result begin(List<Column> columns) {
    return new Pages(columns);
  }

  private final class Pages implements Result {
    private final RowText text;
    private final TableLayout layout;
    private final List<List<String>> page = new ArrayList<>();
    private final Stopwatch age = Stopwatch.createUnstarted(ticker);
    private long characters;
    private long rows;

    Pages(List<Column> columns) {
      text = new RowText(columns);
      layout = new TableLayout(columns);
    }

    @Override
    public void accept(VectorizedRowBatch batch) throws IOException {
      for (int i = 0; i < batch.size; i++) {
        add(text.cells(batch, Vectors.row(batch, i)).stream().map(Printable::of).toList());
        if (page.size() == PAGE_ROWS || characters > PAGE_CHARACTERS) {
          printPage();
        }
      }
      if (age.elapsed().compareTo(PAGE_TIME) > 0) {
        printPage();
      }
    }

    private void add(List<String> row) {
      if (page.isEmpty()) {
        age.start();
      }
      page.add(row);
      characters += row.stream().mapToLong(String::length).sum();
      rows++;
    }

    private void printPage() throws IOException {
      layout.fit(page, screenWidth.getAsInt());
      print(layout.heading());
      try {
        for (List<String> row : page) {
          beforeRow.run();
          print(layout.row(row));
        }
      } finally {
        out.flush();
      }
      page.clear();
      characters = 0;
      age.reset();
    }

    @Override
    public void end() throws IOException {
      printPage();
      print(String.format(Locale.ROOT, "(%,d %s)\n", rows, rows == 1 ? "row" : "rows"));
      out.flush();
    }

    private void print(String lines) throws IOException {
      out.write(lines.getBytes(UTF_8));
    }
  }
}
