package dev.forager.source.reader;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.account.LineCounter;
import dev.forager.source.account.RejectBatcher;
import dev.forager.vector.BatchSink;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;

/**
 * What a reader of any kind of split is asked for, and where its findings go.
 *
 * @param columnsRead positions in {@link Source#scannedColumns}; a batch's other vectors are null
 * @param satisfied asked after each batch; once it is true, reading stops
 */
public record ScanRequest(
    Source source,
    Set<Integer> columnsRead,
    Settings settings,
    Configuration configuration,
    BatchSink rows,
    BooleanSupplier satisfied,
    RejectBatcher rejects,
    LineCounter counter) {}
