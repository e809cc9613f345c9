package dev.forager.beam.service;

import dev.forager.beam.runner.RunnerAdapter;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.SdkHarnessOptions;
import org.jspecify.annotations.Nullable;

/** Dataflow, or another runner that starts workers of its own for each job. */
public record ServiceAdapter(PipelineOptions options) implements RunnerAdapter {
  /** Hive's code reflects on these. */
  private static final List<String> OPENED =
      List.of("java.base/java.net=ALL-UNNAMED", "java.base/java.lang=ALL-UNNAMED");

  /** A view of one of Dataflow's options, whose own interface needs much of Google's libraries. */
  public interface TemplateOptions extends PipelineOptions {
    @Nullable String getTemplateLocation();

    void setTemplateLocation(String location);
  }

  @Override
  public void adjustOptions() {
    SdkHarnessOptions workers = options.as(SdkHarnessOptions.class);
    List<String> opened = new ArrayList<>(OPENED);
    if (workers.getJdkAddOpenModules() != null) {
      opened.addAll(workers.getJdkAddOpenModules());
    }
    workers.setJdkAddOpenModules(opened);
  }

  @Override
  public boolean isInProcess() {
    return false;
  }

  @Override
  public boolean isDetached() {
    return options.getRunner().getSimpleName().equals("DataflowRunner")
        && options.as(TemplateOptions.class).getTemplateLocation() != null;
  }

  @Override
  public int parallelism() {
    return GUESSED_PARALLELISM;
  }
}
