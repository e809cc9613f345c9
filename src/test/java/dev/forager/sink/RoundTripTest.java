package dev.forager.sink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.format.registry.RowFormat;
import dev.forager.plan.Column;
import dev.forager.plan.StagedFile;
import dev.forager.sink.TestLoad.Format;
import dev.forager.vector.RandomValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a table's format and properties, a row reads back the same or is unwritable. */
class RoundTripTest {
  private static final Format OPENX = Format.TEXT.withSerde(RowFormat.OPENX_JSON.className());
  private static final String SCALARS =
      "n int, a string, b varchar(40), c char(30), d bigint, e double, f decimal(7,2), g boolean,"
          + " h date, i timestamp";
  private static final String NESTED =
      ", j array<string>, k map<string,string>, l struct<x:string>, m array<array<int>>,"
          + " o binary, p map<int,struct<y:timestamp,z:string>>";
  private static final List<String> PIECES =
      List.of(
          "\\N", "nil", "null", "-", " ", ",", "|", "~", ";", ":", "\t", "\1", "\2", "\"", "'",
          "\\", "^", "\n", "\r", "#", "n", "K", "中", "é", "😀", "\uFEFF", "\0");

  @TempDir Path folder;

  @Test
  void delimitedText() throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      TestLoad load =
          table(random, random.nextBoolean() ? Format.TEXT : Format.MULTI_DELIMIT, NESTED);
      load.properties.put("field.delim", pick(random, ",", "\t", "||", "|~|", "中", "\1", "~~"));
      maybe(load, random, "collection.delim", ";", "^^", "2");
      maybe(load, random, "mapkey.delim", "=", "=>");
      maybe(load, random, "escape.delim", "\\", "'");
      maybe(load, random, "serialization.null.format", "nil", "-", "null", "\\", "1");
      maybe(load, random, "serialization.last.column.takes.rest", "true");
      maybe(load, random, "hive.serialization.decode.binary.as.base64", "false");
      check(load, random);
    }
  }

  @Test
  void csv() throws IOException {
    for (int seed = 100; seed < 160; seed++) {
      Random random = new Random(seed);
      TestLoad load = table(random, Format.CSV, "");
      maybe(load, random, "separatorChar", ";", "||", "|~", "\t", " ", "中", ", ");
      maybe(load, random, "quoteChar", "'", "^");
      maybe(load, random, "escapeChar", "\\", "\"", "#");
      check(load, random);
    }
  }

  @Test
  void json() throws IOException {
    for (int seed = 200; seed < 240; seed++) {
      Random random = new Random(seed);
      TestLoad load = table(random, random.nextBoolean() ? Format.JSON : OPENX, NESTED);
      maybe(load, random, "case.insensitive", "false");
      maybe(load, random, "dots.in.keys", "true");
      maybe(load, random, "mapping.a", "@Time.stamp", "K");
      maybe(load, random, "json.binary.format", "rawstring");
      check(load, random);
    }
  }

  @Test
  void binaryFormats() throws IOException {
    for (Format format : List.of(Format.ORC, Format.PARQUET, Format.AVRO, Format.SEQUENCE)) {
      String nested = NESTED.replace("map<int", "map<string");
      check(new TestLoad(folder, SCALARS + nested).stored(format), new Random(300));
    }
  }

  private TestLoad table(Random random, Format format, String nested) {
    // With few columns, more rows are free of what cannot be written.
    List<String> all = new ArrayList<>(List.of((SCALARS + nested).split(", ")));
    List<String> columns = new ArrayList<>(List.of(all.remove(0), all.remove(0)));
    Collections.shuffle(all, random);
    columns.addAll(all.subList(0, 3));
    Collections.shuffle(columns, random);
    TestLoad load = new TestLoad(folder, String.join(", ", columns)).stored(format);
    maybe(load, random, "serialization.encoding", "GBK", "GB18030", "UTF-8");
    maybe(load, random, "skip.header.line.count", "1", "2");
    maybe(load, random, "skip.footer.line.count", "1");
    maybe(load, random, "textinputformat.record.delimiter", "#~#", "\r\n");
    maybe(load, random, "forager.comment.prefix", "#");
    maybe(load, random, "timestamp.formats", "yyyy-dd-MM HH:mm:ss", "millis");
    return load;
  }

  private static void maybe(TestLoad load, Random random, String key, String... values) {
    if (random.nextInt(values.length + 2) < values.length) {
      load.properties.put(key, pick(random, values));
    }
  }

  private static String pick(Random random, String... values) {
    return values[random.nextInt(values.length)];
  }

  private void check(TestLoad load, Random random) throws IOException {
    String table = load.format.serde() + " " + load.columns + " " + load.properties;
    RandomValues plain = new RandomValues(random.nextLong());
    List<List<Object>> rows = new ArrayList<>();
    for (int n = 0; n < 300; n++) {
      List<Object> row = new ArrayList<>();
      for (Column column : load.columns) {
        row.add(column.name().equals("n") ? n : value(column.typeInfo(), random, plain));
      }
      rows.add(row);
    }

    WriteResult written = load.write(rows);

    List<List<Object>> read = new ArrayList<>();
    for (StagedFile file : written.files()) {
      read.addAll(ReadBack.forager(load, file));
    }
    int key = load.columns.stream().map(Column::name).toList().indexOf("n");
    Map<Object, List<Object>> offered =
        load.batches(rows).stream()
            .flatMap(batch -> ReadBack.values(load.columns, batch).stream())
            .collect(Collectors.toMap(row -> row.get(key), row -> row));
    for (List<Object> row : read) {
      assertThat(row).as(table).isEqualTo(offered.get(row.get(key)));
    }
    assertThat(read).as(table).doesNotHaveDuplicates().hasSize(300 - load.rejects.size());
    assertThat(read.size()).as("%s %s", table, Set.copyOf(load.reasons())).isGreaterThan(5);
  }

  private static Object value(TypeInfo type, Random random, RandomValues plain) {
    if (random.nextInt(8) == 0) {
      return null;
    }
    if (type instanceof ListTypeInfo list) {
      return Stream.generate(() -> value(list.getListElementTypeInfo(), random, plain))
          .limit(random.nextInt(3))
          .toList();
    }
    if (type instanceof MapTypeInfo map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int i = random.nextInt(3); i > 0; i--) {
        entries.put(
            value(map.getMapKeyTypeInfo(), random, plain),
            value(map.getMapValueTypeInfo(), random, plain));
      }
      return entries;
    }
    if (type instanceof StructTypeInfo struct) {
      return struct.getAllStructFieldTypeInfos().stream()
          .map(field -> value(field, random, plain))
          .toList();
    }
    String text =
        random
            .ints(random.nextInt(4), 0, 2 * PIECES.size())
            .mapToObj(i -> i < PIECES.size() ? PIECES.get(i) : "x")
            .collect(Collectors.joining());
    return switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case STRING -> text;
      case VARCHAR -> new HiveVarchar(text, 40);
      case CHAR -> new HiveChar(text, 30);
      case BINARY -> text.getBytes(random.nextBoolean() ? UTF_8 : ISO_8859_1);
      case DOUBLE ->
          random.nextBoolean()
              ? plain.next(type)
              : Double.valueOf(pick(random, "NaN", "-Infinity", "-0.0", "1e-300"));
      default -> plain.next(type);
    };
  }
}
