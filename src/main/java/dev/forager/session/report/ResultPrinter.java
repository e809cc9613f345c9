package dev.forager.session.report;

import dev.forager.plan.Column;
import dev.forager.vector.BatchSink;
import java.io.IOException;
import java.util.List;

/** Shows the rows of each {@code SELECT}. One thread at a time calls it. */
public interface ResultPrinter {
  /** The rows of one result, in order. */
  interface Result extends BatchSink {
    /** No rows follow. It is not called if the query fails. */
    void end() throws IOException;
  }

  Result begin(List<Column> columns) throws IOException;
}
