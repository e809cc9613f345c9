package dev.forager.beam;

import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.SdkHarnessOptions;

/** Dataflow, or another runner that starts workers of its own for each job. */
record ServiceAdapter(PipelineOptions options) implements RunnerAdapter {
  /** For an unknown number of workers. A small input makes fewer tasks, and a large one more. */
  static final int TASKS = 64;

  /** Hive's code reflects on these. */
  private static final List<String> OPENED =
      List.of("java.base/java.net=ALL-UNNAMED", "java.base/java.lang=ALL-UNNAMED");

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
        && Foreign.options(
                    options, "org.apache.beam.runners.dataflow.options.DataflowPipelineOptions")
                .call("getTemplateLocation")
                .value()
            != null;
  }

  @Override
  public int parallelism() {
    return TASKS;
  }
}
