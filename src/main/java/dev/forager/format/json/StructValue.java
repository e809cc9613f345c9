package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.forager.format.Fault;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** A struct, from an object. */
final class StructValue extends JsonValue {
  private final StructColumnVector struct;
  private final Members members;

  StructValue(StructColumnVector struct, Members members, Fault wrongShape) {
    super(struct, wrongShape);
    this.struct = struct;
    this.members = members;
  }

  @Override
  @Nullable Fault read(JsonTokens tokens, JsonToken token, int row) throws IOException {
    if (!members.takes(token)) {
      return readMisfit(tokens, token, row);
    }
    struct.isNull[row] = false;
    return members.read(tokens, token, row);
  }
}
