package dev.forager.format.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RegistryTest {
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"OPENX_JSON", "OTHER"})
  void eachSerdeIsAmongOurJars(RowFormat rows) {
    assertThat(ClassLoader.getSystemResource(rows.className().replace('.', '/') + ".class"))
        .isNotNull();
    assertThat(RowFormat.of(rows.className())).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat, ORC, ORC",
    "parquet.hive.DeprecatedParquetInputFormat, OTHER, PARQUET",
    "org.apache.hadoop.hive.ql.io.RCFileInputFormat, RCFILE, OTHER",
    "org.apache.hadoop.mapreduce.lib.input.TextInputFormat, TEXT, OTHER",
    "com.example.LogInputFormat, OTHER, OTHER"
  })
  void anotherVendorsInputFormatIsNotReplacedButItsFilesAreKnown(
      String name, FileFormat read, FileFormat expected) {
    assertThat(FileFormat.ofInput(name)).isEqualTo(read);
    assertThat(FileFormat.expectedBy(name)).isEqualTo(expected);
  }

  @Test
  void badPropertyFailsOnlyThePartThatNeedsIt() {
    TableFormat format =
        TableFormat.ofLines(
            RowFormat.DELIMITED,
            List.of(new Column("a", "int")),
            new Settings(Map.of("escape.delim", "ab")));

    assertThat(format.hasParser()).isTrue();
    assertThat(format.textLayout(Settings.NONE).headerLines()).isZero();
    assertThatThrownBy(format::syntax).hasMessageContaining("escape.delim=ab");
  }
}
