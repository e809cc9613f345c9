package dev.forager.source.reader;

import static dev.forager.source.Scans.CONFIGURATION;
import static dev.forager.source.Scans.descriptor;
import static dev.forager.source.Scans.scan;
import static dev.forager.source.Scans.source;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table is {@code (a, b, c)}, and each column of a file holds its own name. */
class OrcColumnsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "c a b, a|b|c",
    "B A C, A|B|C",
    "a c, a|NULL|c",
    "x a b c, a|b|c",
    "a c b, a|b|c",
    "a b, a|b|NULL",
    "a old c, a|old|c",
    "_col0 _col1 _col2, _col0|_col1|_col2"
  })
  void namesDecideWhereTheyShowAnotherOrder(String stored, String row) throws IOException {
    write("file", stored);

    assertThat(scan(table()).rows()).containsExactly(row);
  }

  @Test
  void eachFileIsMatchedOnItsOwn() throws IOException {
    write("1", "a b c");
    write("2", "c b");
    write("3", "x y z");

    assertThat(scan(table()).rows()).containsExactlyInAnyOrder("a|b|c", "NULL|b|c", "x|y|z");
  }

  @Test
  void aFileThatIsBothReorderedAndRenamedNeedsADecision() throws IOException {
    write("file", "b a old");

    assertThatThrownBy(() -> scan(table()))
        .hasMessageContainingAll("old where the table has c", OrcColumns.FORCE_POSITION);
    assertThat(scan(table(), Settings.NONE.with(OrcColumns.FORCE_POSITION, "false")).rows())
        .containsExactly("a|b|NULL");
    assertThat(scan(table(), Settings.NONE.with(OrcColumns.FORCE_POSITION, "true")).rows())
        .containsExactly("b|a|old");
  }

  private Source table() {
    String orc = "org.apache.hadoop.hive.ql.io.orc.";
    return source(
        descriptor(
            folder, "a string; b string; c string", orc + "OrcSerde", orc + "OrcInputFormat"));
  }

  private void write(String file, String columns) throws IOException {
    String[] names = columns.split(" ", -1);
    TypeDescription schema = TypeDescription.createStruct();
    for (String name : names) {
      schema.addField(name, TypeDescription.createString());
    }
    var path = new org.apache.hadoop.fs.Path("file:" + folder + "/" + file);
    try (Writer writer =
        OrcFile.createWriter(path, OrcFile.writerOptions(CONFIGURATION).setSchema(schema))) {
      VectorizedRowBatch batch = schema.createRowBatch();
      for (int i = 0; i < names.length; i++) {
        ((BytesColumnVector) batch.cols[i]).setVal(0, names[i].getBytes(UTF_8));
      }
      batch.size = 1;
      writer.addRowBatch(batch);
    }
  }
}
