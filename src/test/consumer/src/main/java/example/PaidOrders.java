package example;

import dev.forager.api.ForagerIO;
import dev.forager.api.ReadResult;
import dev.forager.api.Warehouse;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Filter;

/** Reads order files, keeps the paid orders with a transform of its own, and writes them. */
public final class PaidOrders {
  private static final String ORDERS =
      """
      CREATE TEMPORARY EXTERNAL TABLE order_lines (
        id bigint, buyer string, item string, price string, quantity int, placed timestamp, state string)
      ROW FORMAT DELIMITED FIELDS TERMINATED BY '$@_@$' LOCATION '${input}';
      SELECT id, state, to_date(placed) AS day FROM order_lines\
      """;

  private static final String PAID =
      """
      CREATE TABLE IF NOT EXISTS paid (id bigint, state string)
      PARTITIONED BY (day date) STORED AS ORC\
      """;

  private PaidOrders() {}

  public static void main(String[] arguments) {
    Warehouse warehouse =
        Warehouse.embedded(Path.of(arguments[1])).withVariable("input", arguments[0]);
    Pipeline pipeline = Pipeline.create();
    ReadResult orders = pipeline.apply(ForagerIO.read(warehouse, ORDERS));
    orders
        .rows()
        .apply(Filter.by(row -> "paid".equals(row.getString("state"))))
        .apply(ForagerIO.write(warehouse, "paid").withSetup(PAID).withOverwrite());
    pipeline.run().waitUntilFinish();
  }
}
