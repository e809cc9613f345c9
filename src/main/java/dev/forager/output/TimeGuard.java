package dev.forager.output;

import dev.forager.plan.Column;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Refuses the rows with a time that a format would read back as another. */
final class TimeGuard {
  static final TimeGuard NONE = new TimeGuard(List.of(), millis -> false, "");

  private final List<Column> columns;
  private final int[] timeColumns;
  private final LongPredicate isLost;
  private final String reason;
  private final int[] kept = new int[Vectors.BATCH_ROWS];

  private TimeGuard(List<Column> columns, LongPredicate isLost, String reason) {
    this.columns = columns;
    this.timeColumns =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).type().contains("timestamp"))
            .toArray();
    this.isLost = isLost;
    this.reason = reason;
  }

  /** ORC rounds seconds towards 1970, so a time just before it reads back a second later. */
  static TimeGuard forOrc(List<Column> columns) {
    return new TimeGuard(
        columns,
        millis -> millis < 0 && millis > -1000,
        "ORC cannot hold a fraction of 1969-12-31 23:59:59");
  }

  /**
   * Parquet and Avro store a time as an instant in the JVM's zone. A time that the clocks of that
   * zone skip has no instant, and would read back an hour later.
   */
  static TimeGuard forInstants(List<Column> columns) {
    ZoneId zone = ZoneId.systemDefault();
    ZoneRules rules = zone.getRules();
    if (rules.isFixedOffset()) {
      return NONE;
    }
    return new TimeGuard(
        columns,
        millis ->
            rules
                .getValidOffsets(
                    LocalDateTime.ofEpochSecond(Math.floorDiv(millis, 1000), 0, ZoneOffset.UTC))
                .isEmpty(),
        "the format cannot hold a time that the clocks of "
            + zone
            + " skip; use ORC, or run with TZ=UTC");
  }

  /** The other rows. The result lasts until the next call. */
  Rows admit(Rows offered, RowFile.Refusals refusals) throws IOException {
    Rows rows = offered;
    for (int column : timeColumns) {
      int count = 0;
      for (int i = 0; i < rows.count(); i++) {
        int position = rows.position(i);
        if (holdsLost(rows.column(column), position)) {
          refusals.add(rows, position, columns.get(column).name() + ": " + reason);
        } else {
          kept[count++] = position;
        }
      }
      rows = count == rows.count() ? rows : rows.select(kept, count);
    }
    return rows;
  }

  private boolean holdsLost(ColumnVector vector, int position) {
    int slot = Vectors.slot(vector, position);
    if (Vectors.isNull(vector, slot)) {
      return false;
    }
    if (vector instanceof TimestampColumnVector times) {
      return isLost.test(times.time[slot]);
    }
    boolean found = false;
    if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        found |= holdsLost(field, slot);
      }
    } else if (vector instanceof MultiValuedColumnVector many) {
      int first = (int) many.offsets[slot];
      for (int i = first; i < first + many.lengths[slot]; i++) {
        found |=
            many instanceof MapColumnVector map
                ? holdsLost(map.keys, i) || holdsLost(map.values, i)
                : holdsLost(((ListColumnVector) many).child, i);
      }
    }
    return found;
  }
}
