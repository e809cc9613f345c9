package dev.forager.format.delimited;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** A struct, whose fields are counted as a line's are, unless it is empty. */
final class StructParser extends FieldParser {
  private final StructColumnVector struct;
  private final Fields fields;

  StructParser(StructColumnVector struct, Fields fields) {
    super(struct);
    this.struct = struct;
    this.fields = fields;
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    struct.isNull[row] = false;
    return start == end
        ? fields.parseEmpty(bytes, start, row)
        : fields.parse(bytes, start, end, row);
  }
}
