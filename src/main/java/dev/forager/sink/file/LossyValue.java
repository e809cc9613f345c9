package dev.forager.sink.file;

import static java.time.ZoneOffset.UTC;

import dev.forager.bytes.ByteSearch;
import dev.forager.format.LineParser;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.format.convert.TimestampFormats;
import dev.forager.format.json.HiveJsonSyntax;
import dev.forager.format.json.KeyCase;
import dev.forager.format.json.OpenxJsonSyntax;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.BadLines;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.vector.RowText;
import dev.forager.vector.Vectors;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * A kind of value that a format would read back as another.
 *
 * @param types the types that have such values
 * @param reason what users are told, with the remedy
 */
public record LossyValue(Predicate<TypeInfo> types, Test test, String reason) {
  private static final int NANOS_A_MILLI = 1_000_000;

  /** Asked only of a value that is not NULL. */
  @FunctionalInterface
  interface Test {
    boolean isLost(ColumnVector vector, int slot);
  }

  /** ORC rounds seconds towards 1970, so a time just before it reads back a second later. */
  public static LossyValue lastSecondOf1969() {
    return ofTimes(
        (vector, slot) -> millis(vector, slot) < 0 && millis(vector, slot) > -1000,
        "ORC cannot hold a fraction of 1969-12-31 23:59:59");
  }

  /** Those of a table whose SerDe writes its rows. Nothing is known of a user's SerDe. */
  public static List<LossyValue> ofSerde(TableFormat table, Settings session) {
    Stream<LossyValue> losses =
        switch (table.rows()) {
          // These keep a string's bytes as they are.
          case DELIMITED, MULTI_DELIMITED ->
              Stream.concat(Stream.of(nullKey()), misreadTime(table, session).stream());
          case CSV -> asText(session, misreadTime(table, session), Optional.empty());
          case HIVE_JSON ->
              asText(
                  session,
                  misreadTime(table, session),
                  rawBinary(table.syntax(HiveJsonSyntax.class)));
          case OPENX_JSON ->
              asText(
                  session,
                  misreadTime(table, session),
                  table.syntax(OpenxJsonSyntax.class).lowersKeys()
                      ? Optional.of(upperCaseKey())
                      : Optional.empty());
          case AVRO -> asText(session, Optional.of(finerThanMillis()), skippedTime());
          case PARQUET -> asText(session, skippedTime(), Optional.empty());
          case REGEX, ORC, COLUMNAR, OTHER -> Stream.empty();
        };
    return losses.toList();
  }

  /** A format's own losses, and those of all that decode a string's bytes. */
  private static Stream<LossyValue> asText(
      Settings session, Optional<LossyValue> first, Optional<LossyValue> second) {
    // That mode asks for Hive's rows, and Hive writes U+FFFD.
    Optional<LossyValue> invalid =
        BadLines.of(session) == BadLines.NULL
            ? Optional.empty()
            : Optional.of(notUtf8(ScalarParsers::isText));
    return Stream.of(first, second, Optional.of(nullKey()), invalid).flatMap(Optional::stream);
  }

  private static Optional<LossyValue> rawBinary(HiveJsonSyntax syntax) {
    return syntax.hasRawBinary()
        ? Optional.of(notUtf8(TypeInfoFactory.binaryTypeInfo::equals))
        : Optional.empty();
  }

  /**
   * Parquet and Avro store a time as an instant in the JVM's zone. A time that the clocks of that
   * zone skip has no instant, and would read back an hour later.
   */
  private static Optional<LossyValue> skippedTime() {
    ZoneId zone = ZoneId.systemDefault();
    ZoneRules rules = zone.getRules();
    if (rules.isFixedOffset()) {
      return Optional.empty();
    }
    return Optional.of(
        ofTimes(
            (vector, slot) -> {
              long second = Math.floorDiv(millis(vector, slot), 1000);
              return rules.getValidOffsets(LocalDateTime.ofEpochSecond(second, 0, UTC)).isEmpty();
            },
            "the format cannot hold a time that the clocks of %s skip; use ORC, or run with TZ=UTC"
                .formatted(zone)));
  }

  private static LossyValue finerThanMillis() {
    return ofTimes(
        (vector, slot) -> ((TimestampColumnVector) vector).nanos[slot] % NANOS_A_MILLI != 0,
        "Avro keeps a time only to the millisecond; use ORC, or cut it with"
            + " date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS')");
  }

  /** Times are written in the usual spelling, and a reader tries the table's patterns first. */
  private static Optional<LossyValue> misreadTime(TableFormat table, Settings session) {
    String formats = table.timestampFormats().orElse(null);
    if (formats == null) {
      return Optional.empty();
    }
    List<Column> time = List.of(new Column("t", "timestamp"));
    TableFormat alone =
        TableFormat.ofLines(
            RowFormat.DELIMITED, time, Settings.NONE.with(TimestampFormats.PROPERTY, formats));
    TimestampColumnVector read = new TimestampColumnVector(1);
    LineParser parser = alone.parser(session, new ColumnVector[] {read});
    RowText text = new RowText(time);
    return Optional.of(
        ofTimes(
            (vector, slot) -> {
              byte[] spelled = text.cell(0, vector, slot);
              return parser.parse(spelled, 0, spelled.length, 0) != null
                  || read.time[0] != millis(vector, slot);
            },
            "the target's timestamp.formats would read the time back as another; remove them"));
  }

  private static LossyValue notUtf8(Predicate<TypeInfo> types) {
    return new LossyValue(
        types,
        (vector, slot) -> {
          BytesColumnVector text = (BytesColumnVector) vector;
          int start = text.start[slot];
          return !ByteSearch.isUtf8(text.vector[slot], start, start + text.length[slot]);
        },
        "holds bytes that are not UTF-8; use ORC");
  }

  private static LossyValue nullKey() {
    return new LossyValue(
        type -> type instanceof MapTypeInfo, inKeys(Vectors::isNull), "a map key is NULL; use ORC");
  }

  private static LossyValue upperCaseKey() {
    return new LossyValue(
        type -> type instanceof MapTypeInfo map && ScalarParsers.isText(map.getMapKeyTypeInfo()),
        inKeys((keys, position) -> {
          BytesColumnVector text = (BytesColumnVector) keys;
          int slot = Vectors.slot(keys, position);
          int start = text.start[slot];
          return !Vectors.isNull(keys, position)
              && KeyCase.lowered(text.vector[slot], start, start + text.length[slot]) != null;
        }),
        "OpenX's SerDe would read a map key back in lower case; set 'case.insensitive'='false'");
  }

  private static Test inKeys(Test test) {
    return (vector, slot) -> {
      MapColumnVector map = (MapColumnVector) vector;
      int first = (int) map.offsets[slot];
      for (int i = first; i < first + map.lengths[slot]; i++) {
        if (test.isLost(map.keys, i)) {
          return true;
        }
      }
      return false;
    };
  }

  private static LossyValue ofTimes(Test test, String reason) {
    return new LossyValue(TypeInfoFactory.timestampTypeInfo::equals, test, reason);
  }

  private static long millis(ColumnVector vector, int slot) {
    return ((TimestampColumnVector) vector).time[slot];
  }
}
