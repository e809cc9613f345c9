package dev.forager.exec.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.error.UsageException;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Settings;
import dev.forager.vector.RowText;
import dev.forager.vector.Vectors;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde.serdeConstants;

/** Writes rows as the lines that a script reads: delimited text, with nested values as JSON. */
final class ScriptInput {
  private final List<TypeKind> kinds;
  private final RowText texts;
  private final byte[] delimiter;
  private final byte[] nullMarker;
  private final Substitutions substitutions;

  ScriptInput(Relation.Transform transform, Settings settings) {
    List<Column> columns = transform.input().columns();
    Settings format = transform.toScript();
    for (String key :
        List.of(
            serdeConstants.ESCAPE_CHAR,
            serdeConstants.COLLECTION_DELIM,
            serdeConstants.MAPKEY_DELIM)) {
      if (format.text(key).isPresent()) {
        throw new UsageException(
            "Cannot use "
                + key
                + " for the input of a script. Values are kept whole without it, and nested ones go"
                + " as JSON.");
      }
    }
    String separator = delimiter(format);
    kinds = columns.stream().map(column -> TypeKind.of(column.typeInfo())).toList();
    texts = new RowText(columns);
    delimiter = separator.getBytes(UTF_8);
    nullMarker =
        format.text(serdeConstants.SERIALIZATION_NULL_FORMAT).orElse("\\N").getBytes(UTF_8);
    // Scripts that are given a whole line as their one column split it themselves.
    substitutions =
        settings.flag("hive.transform.escape.input", false)
            ? Substitutions.backslashes()
            : Substitutions.noncharacters(Optional.of(separator).filter(any -> columns.size() > 1));
  }

  /** The field delimiter, which Hive spells as its text or as the number of its byte. */
  static String delimiter(Settings format) {
    String text =
        format.text(serdeConstants.FIELD_DELIM).filter(value -> !value.isEmpty()).orElse("\t");
    return text.matches("\\d{1,2}|1[01]\\d|12[0-7]")
        ? Character.toString(Integer.parseInt(text))
        : text;
  }

  Substitutions substitutions() {
    return substitutions;
  }

  void appendLine(ColumnVector[] columns, int row, Buffer out) {
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        out.write(delimiter);
      }
      appendValue(i, columns[i], row, out);
    }
    out.write('\n');
  }

  private void appendValue(int column, ColumnVector vector, int row, Buffer out) {
    if (Vectors.isNull(vector, row)) {
      out.write(nullMarker);
    } else if (kinds.get(column) == TypeKind.WHOLE) {
      Cells.writeText(vector, row, out);
    } else if (kinds.get(column) == TypeKind.STRING) {
      BytesColumnVector strings = (BytesColumnVector) vector;
      int slot = Vectors.slot(strings, row);
      int start = strings.start[slot];
      substitutions.encode(strings.vector[slot], start, start + strings.length[slot], out);
    } else {
      byte[] text = texts.cell(column, vector, row);
      substitutions.encode(text, 0, text.length, out);
    }
  }
}
