package dev.forager.sink.orc;

import static dev.forager.sink.TestLoad.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.bytes.ByteTable;
import dev.forager.bytes.KeySort;
import dev.forager.plan.StagedFile;
import dev.forager.sink.ReadBack;
import dev.forager.sink.TestLoad;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.Writer;
import org.apache.orc.impl.RecordReaderImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcDictionaryTest {
  @TempDir Path folder;

  @Test
  void fileHasThePlainWritersEncodingsAndEachIndexEntryLeadsToItsRow() throws IOException {
    TestLoad load =
        new TestLoad(folder, "few string, many varchar(20), unique string, a array<char(12)>");
    Random random = new Random(1);
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < 40_000; i++) {
      String few = i > 0 && i % 7 == 0 ? null : ordered(i < 5 ? i : random.nextInt(5));
      String many = ordered(i % 2 == 0 ? i / 2 : random.nextInt(i / 2 + 1));
      rows.add(
          row(
              few,
              new HiveVarchar(many, 20),
              "" + random.nextLong(),
              List.of(new HiveChar(many, 12))));
    }

    StagedFile file = load.write(rows).files().get(0);

    StagedFile plain = new StagedFile("file:" + writePlainly(load, rows), List.of(), 0, 0, 0);
    List<List<String>> expected = load.printed(rows);
    VectorizedRowBatch batch = Vectors.batch(load.columns);
    try (Reader ours = ReadBack.orcReader(load, file);
        Reader theirs = ReadBack.orcReader(load, plain);
        RecordReader reader = ours.rows()) {
      assertThat(encodings(ours)).isEqualTo(encodings(theirs));
      for (int row : List.of(30_000, 10_000, 20_007, 0)) {
        reader.seekToRow(row);
        reader.nextBatch(batch);
        assertThat(TestLoad.cells(load.columns, batch))
            .isEqualTo(expected.subList(row, row + Vectors.BATCH_ROWS));
      }
    }
  }

  @Test
  void valuesInAnyOrderReadBackOverSeveralStripesWithThePlainStatistics() throws IOException {
    TestLoad load = new TestLoad(folder, "a string");
    load.stored(TestLoad.Format.ORC, "orc.stripe.row.count", "20000");
    Random random = new Random(2);
    List<List<Object>> rows =
        IntStream.range(0, 50_000)
            .mapToObj(i -> row(i % 11 == 0 ? null : "中" + random.nextInt(9000)))
            .toList();

    List<StagedFile> files = load.write(rows).files();

    assertThat(ReadBack.orc(load, files)).isEqualTo(load.printed(rows));
    StagedFile plain = new StagedFile("file:" + writePlainly(load, rows), List.of(), 0, 0, 0);
    try (Reader ours = ReadBack.orcReader(load, files.get(0));
        Reader theirs = ReadBack.orcReader(load, plain)) {
      assertThat(ours.getStripes()).hasSize(3);
      assertThat(withoutSize(ours)).isEqualTo(withoutSize(theirs));
    }
  }

  @Test
  void tableNumbersKeysAsAMapDoes() {
    Random random = new Random(3);
    ByteTable table = new ByteTable();
    Map<ByteBuffer, Integer> expected = new HashMap<>();
    for (int i = 0; i < 200_000; i++) {
      // Keys that differ in one or two bytes, at any offset.
      byte[] bytes = new byte[48];
      int start = random.nextInt(8);
      int length = random.nextInt(41);
      bytes[random.nextInt(48)] = (byte) (random.nextInt(3) << 6);
      bytes[random.nextInt(48)] = 1;
      ByteBuffer key = ByteBuffer.wrap(bytes, start, length);
      expected.putIfAbsent(key, expected.size());

      int id = table.add(bytes, start, length);

      assertThat(id).isEqualTo(expected.get(key));
      assertThat(key.equals(ByteBuffer.wrap(table.keys(), table.start(id), table.length(id))))
          .isTrue();
    }
  }

  @Test
  void theStoredDictionaryIsSortedByItsBytes() throws IOException {
    TestLoad load =
        new TestLoad(folder, "a string").stored(TestLoad.Format.ORC, "orc.compress", "NONE");
    List<String> values = List.of("pear", "😀", "apple", "\uFFFD", "é", "Zoo", "app");
    StagedFile file =
        load.write(IntStream.range(0, 70).mapToObj(i -> row(values.get(i % 7))).toList())
            .files()
            .get(0);

    assertThat(Files.readAllBytes(ReadBack.local(file)))
        .containsSequence("Zooappapplepearé\uFFFD😀".getBytes(UTF_8));
  }

  @Test
  void keysSortAsTheirUnsignedBytesDo() {
    Random random = new Random(4);
    byte[] alphabet = {0, 1, 'a', -128, -1};
    ByteTable table = new ByteTable();
    Set<byte[]> expected = new TreeSet<>(Arrays::compareUnsigned);
    for (int i = 0; i < 30_000; i++) {
      byte[] key = new byte[random.nextInt(30)];
      for (int at = random.nextInt(key.length + 1); at < key.length; at += 1 + random.nextInt(6)) {
        key[at] = alphabet[random.nextInt(alphabet.length)];
      }
      table.add(key, 0, key.length);
      expected.add(key);
    }

    byte[][] sorted =
        IntStream.of(KeySort.ids(table))
            .mapToObj(id ->
                Arrays.copyOfRange(
                    table.keys(), table.start(id), table.start(id) + table.length(id)))
            .toArray(byte[][]::new);

    assertThat(sorted).isDeepEqualTo(expected.toArray(byte[][]::new));
  }

  private Path writePlainly(TestLoad load, List<List<Object>> rows) throws IOException {
    Path path = folder.resolve("plain.orc");
    OrcFormat format =
        new OrcFormat(load.target(), load.settings, load.configuration(), load.limits.openBytes());
    try (Writer writer =
        OrcFile.createWriter(new org.apache.hadoop.fs.Path(path.toUri()), format.options())) {
      for (VectorizedRowBatch batch : load.batches(rows)) {
        writer.addRowBatch(batch);
      }
    }
    return path;
  }

  private static List<OrcProto.ColumnEncoding> encodings(Reader file) throws IOException {
    try (RecordReaderImpl rows = (RecordReaderImpl) file.rows()) {
      return rows.readStripeFooter(file.getStripes().get(0)).getColumnsList();
    }
  }

  private static String withoutSize(Reader reader) {
    return reader.getStatistics()[1].toString().replaceAll("bytesOnDisk: \\d+", "");
  }

  private static String ordered(int number) {
    return "v" + (1_000_000 + number);
  }
}
