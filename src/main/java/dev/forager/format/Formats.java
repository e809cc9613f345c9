package dev.forager.format;

import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Short ways to {@link TableFormat}. */
public final class Formats {
  public static final String JSON = RowFormat.HIVE_JSON.className();
  public static final String OPENX = RowFormat.OPENX_JSON.className();

  private Formats() {}

  public static String canonicalSerde(Descriptor descriptor) {
    RowFormat rows = RowFormat.of(descriptor.serde());
    return rows == RowFormat.OTHER ? descriptor.serde() : rows.className();
  }

  public static LineParser parser(
      Descriptor descriptor, Settings settings, @Nullable ColumnVector[] columns) {
    return new TableFormat(descriptor).parser(settings, columns);
  }
}
