package dev.forager.sink.file;

import dev.forager.plan.StagedFile;
import java.util.List;

/**
 * The files whose rows could share one file: those of one bucket of one partition.
 *
 * @param bucket {@link StagedFile#NO_BUCKET} if the table has none
 */
public record FileSeries(List<String> partition, int bucket) {
  public static FileSeries of(StagedFile file) {
    return new FileSeries(file.partition(), file.bucket());
  }
}
