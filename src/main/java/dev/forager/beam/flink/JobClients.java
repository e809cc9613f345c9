package dev.forager.beam.flink;

import java.lang.reflect.Field;
import java.util.Optional;
import org.apache.beam.sdk.PipelineResult;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.core.execution.JobClient;

/**
 * Finds Flink's client in Beam's result, which keeps it private. The result looks for the job's end
 * only every few seconds, and tells that it has failed but not why.
 */
final class JobClients {
  private JobClients() {}

  /** Empty if this release of Beam keeps it elsewhere. */
  static Optional<JobClient> of(PipelineResult job) {
    Optional<Field> field = fieldOf(job.getClass());
    try {
      return field.isEmpty()
          ? Optional.empty()
          : Optional.ofNullable((JobClient) field.get().get(job));
    } catch (IllegalAccessException closed) {
      return Optional.empty();
    }
  }

  static Optional<Field> fieldOf(Class<?> result) {
    return Optional.ofNullable(FieldUtils.getDeclaredField(result, "jobClient", true))
        .filter(field -> field.getType() == JobClient.class);
  }
}
