package dev.forager.api;

import dev.forager.beam.RunLoad;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** The transform of {@link ForagerIO#load}. */
final class LoadScript extends PTransform<PBegin, PCollection<Void>> {
  private static final long serialVersionUID = 1L;

  private final transient Warehouse warehouse;
  private final transient String script;

  LoadScript(Warehouse warehouse, String script) {
    this.warehouse = warehouse;
    this.script = script;
  }

  @Override
  public PCollection<Void> expand(PBegin begin) {
    return Planning.load(begin.getPipeline(), warehouse, script, null)
        .map(plan -> begin.apply("Load", new RunLoad(plan.load(), plan.tasks())))
        .orElseGet(() -> Planning.nothingToDo(begin.getPipeline()));
  }
}
