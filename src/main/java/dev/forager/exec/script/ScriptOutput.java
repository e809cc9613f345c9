package dev.forager.exec.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.exec.kernel.Cells;
import dev.forager.format.Fault;
import dev.forager.format.LineParser;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.BadLines;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.source.lines.LineReader;
import dev.forager.vector.Vectors;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde.serdeConstants;

/**
 * Parses the lines that a script writes, as those of a delimited table, into a batch of vectors.
 */
final class ScriptOutput {
  private static final String TAKES_REST = serdeConstants.SERIALIZATION_LAST_COLUMN_TAKES_REST;
  private static final int SHOWN_BYTES = 200;

  private final List<ColumnVector> vectors;
  private final Substitutions substitutions;
  private final LineParser parser;
  private final boolean blankIsRow;
  private final Buffer restored = new Buffer();

  ScriptOutput(
      Relation.Transform transform,
      Settings session,
      Substitutions substitutions,
      List<ColumnVector> vectors) {
    this.vectors = vectors;
    this.substitutions = substitutions;
    Settings format = transform.fromScript().over(Map.of(serdeConstants.FIELD_DELIM, "\t"));
    Settings settings = session;
    if (format.flag(TAKES_REST, false)) {
      // This is TRANSFORM without AS: a key, and a value if the line has one.
      settings = session.with(Setting.FIELD_COUNT, "any");
    } else if (vectors.size() == 1 && vectors.get(0) instanceof BytesColumnVector) {
      format = format.with(TAKES_REST, "true");
    }
    blankIsRow =
        vectors.size() == 1
            || format.flag(TAKES_REST, false)
            || BadLines.of(settings) == BadLines.NULL;
    parser =
        TableFormat.ofLines(RowFormat.DELIMITED, transform.columns(), format)
            .parser(settings, vectors.toArray(ColumnVector[]::new));
  }

  /**
   * Parses the reader's current line into a row, which points into the reader's buffer.
   *
   * @return false for a blank line that is no row
   */
  boolean parse(LineReader line, int row) {
    if (line.isTooLong()) {
      throw new ForagerException("line " + line.number() + " of its output is over 16 MiB long.");
    }
    if (line.start() == line.end() && !blankIsRow) {
      return false;
    }
    Fault fault = parser.parse(line.bytes(), line.start(), line.end(), row);
    if (fault != null) {
      int shown = Math.min(line.end() - line.start(), SHOWN_BYTES);
      throw new ForagerException(
          "line %s of its output does not fit: %s.\nThe line: %s\nChange the script or the AS list, or %s."
              .formatted(
                  line.number(),
                  fault.reason(),
                  Printable.of(new String(line.bytes(), line.start(), shown, UTF_8)),
                  fault.remedy()));
    }
    for (ColumnVector vector : vectors) {
      restore(vector, row);
    }
    return true;
  }

  void reset() {
    vectors.forEach(ColumnVector::reset);
  }

  private void restore(ColumnVector vector, int row) {
    if (Vectors.isNull(vector, row)) {
      return;
    }
    if (vector instanceof BytesColumnVector texts) {
      restored.clear();
      int start = texts.start[row];
      if (substitutions.decode(texts.vector[row], start, start + texts.length[row], restored)) {
        Cells.setText(texts, row, restored);
      }
    } else if (vector instanceof MultiValuedColumnVector many) {
      for (ColumnVector child : Vectors.children(many)) {
        for (int i = 0; i < many.lengths[row]; i++) {
          restore(child, (int) many.offsets[row] + i);
        }
      }
    } else if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        restore(field, row);
      }
    }
  }
}
