package dev.forager.api;

import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;

/**
 * What {@link ForagerIO#read} gives.
 *
 * @param rejects the lines that gave no row, with the fields of a rejects table: {@code file},
 *     {@code byte_offset}, {@code reason}, {@code line} and {@code raw}
 */
public record ReadResult(PCollection<Row> rows, PCollection<Row> rejects) implements POutput {
  static final TupleTag<Row> ROWS = new TupleTag<>("rows");
  static final TupleTag<Row> REJECTS = new TupleTag<>("rejects");

  @Override
  public Pipeline getPipeline() {
    return rows.getPipeline();
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    return Map.of(ROWS, rows, REJECTS, rejects);
  }

  @Override
  public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {}
}
