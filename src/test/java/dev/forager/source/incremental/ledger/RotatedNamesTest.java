package dev.forager.source.incremental.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.source.file.InputFile;
import dev.forager.source.incremental.ledger.RotatedNames.Original;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RotatedNamesTest {
  @ParameterizedTest
  @ValueSource(strings = {"a.log.31Jan2024", "a.log.01may2024", "a.log.24DEC2024"})
  void rotationMayNameAMonthInAnyCase(String name) {
    assertThat(RotatedNames.originals(new InputFile("file:/logs/" + name, 1, 0)))
        .contains(new Original("a.log", false));
  }

  @ParameterizedTest
  @CsvSource({
    "a-jan.log, a-February.log, true",
    "a-Mon.log, a-tuesday.log, true",
    "a-monthly.log, a-monday.log, false",
    "a-decode.log, a-dec.log, false"
  })
  void onlyMonthsAndWeekdaysMakeASeriesOfWords(String one, String other, boolean series) {
    assertThat(RotatedNames.areSeries(one, other)).isEqualTo(series);
  }
}
