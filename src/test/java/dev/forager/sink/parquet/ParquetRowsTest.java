package dev.forager.sink.parquet;

import static dev.forager.sink.TestLoad.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.ForagerException;
import dev.forager.plan.Setting;
import dev.forager.sink.ReadBack;
import dev.forager.sink.TableWriter;
import dev.forager.sink.TestLoad;
import dev.forager.sink.TestLoad.Format;
import dev.forager.sink.WriteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetRowsTest {
  /** Under another name, Hive's SerDe and writer get the rows. */
  public static final class HivesOwn extends ParquetHiveSerDe {
    public HivesOwn() throws org.apache.hadoop.hive.serde2.SerDeException {}
  }

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "parquet.compression=SNAPPY",
        "parquet.block.size=20000",
        "parquet.dictionary.page.size=100",
        "parquet.writer.version=v2",
        "parquet.validation=true",
        "parquet.bloom.filter.enabled#j=true",
        "hive.parquet.write.int64.timestamp=true",
        "hive.parquet.date.proleptic.gregorian=false",
        "hive.parquet.timestamp.write.legacy.conversion.enabled=true"
      })
  void fileEqualsHivesByteForByte(String setting) throws IOException {
    TestLoad load =
        new TestLoad(
            folder, TestLoad.EVERY_TYPE + ", s decimal(18,0), t array<map<string,char(2)>>");
    load.set(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    assertSameFile(load, load.randomRows(4, 3000));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "America/New_York", "Europe/Amsterdam"})
  void timesEqualHivesInAnyZone(String zone) throws IOException {
    Random random = new Random(6);
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      // Half of them lie around the ends of summer time in 2021.
      long second =
          i % 2 == 0
              ? random.nextLong(-4_000_000_000L, 6_000_000_000L)
              : (i % 4 == 1 ? 1_636_248_600 : 1_635_647_400) + random.nextInt(-9000, 9000);
      rows.add(row(Timestamp.ofEpochSecond(second, random.nextInt(1_000_000_000))));
    }
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      assertSameFile(new TestLoad(folder, "t timestamp"), rows);
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void textThatIsNotUtf8IsMendedForHivesRowsAndBinaryIsNot() throws Exception {
    TestLoad load =
        new TestLoad(folder, "s string, b binary")
            .stored(Format.PARQUET)
            .set(Setting.BAD_LINES.key(), "null");
    byte[] bad = {'A', (byte) 0xFF, 'B'};
    VectorizedRowBatch batch = load.batches(List.of(row("", bad))).get(0);
    ((BytesColumnVector) batch.cols[0]).setVal(0, bad);

    try (TableWriter writer = load.open()) {
      writer.accept(batch);
      Path ours = ReadBack.local(writer.finish().files().get(0));

      load.stored(Format.PARQUET.withSerde(HivesOwn.class.getName()));
      WriteResult hives = load.write(List.of(row("A\uFFFDB", bad)));
      assertThat(ours).hasSameBinaryContentAs(ReadBack.local(hives.files().get(0)));
    }
  }

  @Test
  void aTimeThatNanosecondsCannotCountFailsTheLoad() {
    TestLoad times = new TestLoad(folder, "t timestamp").stored(Format.PARQUET);
    times.set("hive.parquet.write.int64.timestamp", "true");
    times.set("hive.parquet.timestamp.time.unit", "nanos");
    assertThatThrownBy(() -> times.write(List.of(row(Timestamp.valueOf("2300-01-01 00:00:00")))))
        .isInstanceOf(ForagerException.class)
        .hasMessageContaining("2300-01-01");
  }

  private static void assertSameFile(TestLoad load, List<List<Object>> rows) throws IOException {
    Path ours = ReadBack.local(load.stored(Format.PARQUET).write(rows).files().get(0));
    load.stored(Format.PARQUET.withSerde(HivesOwn.class.getName()));
    assertThat(ours).hasSameBinaryContentAs(ReadBack.local(load.write(rows).files().get(0)));
  }
}
