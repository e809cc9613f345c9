package dev.forager.output;

import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Guards OpenCSVSerde, whose reader and writer disagree about escapes: by default it writes a
 * backslash as it is, and drops it on reading. A row with any such character is read back at once.
 */
final class CsvEncoder implements RowEncoder {
  private final SerDeEncoder encoder;
  private final String special;
  private final boolean isRiskOnlyInText;

  CsvEncoder(Descriptor table, SerDeEncoder encoder) {
    for (Column column : table.columns()) {
      if (!(column.typeInfo() instanceof PrimitiveTypeInfo) || column.type().equals("binary")) {
        throw new IllegalArgumentException(
            "OpenCSVSerde cannot hold the " + column.type() + " column " + column.name() + ".");
      }
    }
    this.encoder = encoder;
    String quote = table.properties().getOrDefault("quoteChar", "\"");
    String escape = table.properties().getOrDefault("escapeChar", "\"");
    // Doubled quotes are the one escape that the two agree on.
    this.special = (quote + escape).equals("\"\"") ? "\\" : "\"\\" + quote + escape;
    // Spelling out each number and time a second time would be slow.
    this.isRiskOnlyInText =
        special.chars().noneMatch(c -> Character.isLetterOrDigit(c) || " .:-".indexOf(c) >= 0);
  }

  @Override
  public Class<? extends Writable> recordClass() {
    return encoder.recordClass();
  }

  @Override
  public Writable encode(Rows rows, int position) throws Unwritable {
    List<@Nullable Object> values = encoder.values(rows, position);
    Writable record = encoder.encode(values);
    if (values.stream().anyMatch(this::holdsSpecial) && !readsBackAs(record, values)) {
      throw new Unwritable(
          "OpenCSVSerde would read a quote or backslash back changed; set 'escapeChar'='\\\\'");
    }
    return record;
  }

  private boolean holdsSpecial(@Nullable Object value) {
    if (isRiskOnlyInText && !(value instanceof Text || value instanceof HiveBaseCharWritable)) {
      return false;
    }
    String text = Objects.toString(value, "");
    for (int i = 0; i < special.length(); i++) {
      if (text.indexOf(special.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private boolean readsBackAs(Writable record, List<@Nullable Object> values) {
    List<String> texts = values.stream().map(value -> Objects.toString(value, "")).toList();
    try {
      return encoder.serde().deserialize(record).equals(texts);
    } catch (SerDeException unbalancedQuote) {
      return false;
    }
  }
}
