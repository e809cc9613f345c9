package dev.forager.table.hive.commit;

import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import dev.forager.plan.TableName;
import dev.forager.source.ScanPlan;
import dev.forager.source.ScanPlanner;
import dev.forager.source.SourceScanner;
import dev.forager.vector.BatchSink;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Counts a folder's rows, for a partition whose statistics do not give them. */
final class StoredRows {
  private long counted;

  private StoredRows() {}

  /** Reads no further than the answer needs. Lines that would be rejected count too. */
  static boolean exceed(long limit, TableName table, Descriptor folder, Configuration configuration)
      throws IOException {
    Source source =
        new Source(
            table, folder.columns(), List.of(), List.of(new Source.Part(List.of(), folder)), false);
    ScanPlan plan = ScanPlanner.plan(List.of(source), Settings.NONE, configuration, 1);
    StoredRows rows = new StoredRows();
    BatchSink counter = batch -> rows.counted += batch.size;
    try (SourceScanner scanner =
        new SourceScanner(
            source,
            Set.of(),
            Settings.NONE,
            configuration,
            counter,
            counter,
            () -> rows.counted > limit)) {
      for (Split split : plan.tasks(0).get(0).splits()) {
        scanner.scan(split);
      }
      scanner.finish();
    }
    return rows.counted > limit;
  }
}
