package dev.forager.table.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.table.hive.Interruptions.Fault;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LocalInterruptionIT extends EveryCall {
  @ParameterizedTest
  @EnumSource(names = {"LOAD_DATA_LOCAL", "FAR_PARTITION", "DROP_PARTITIONS", "CREATE_TABLE_AS"})
  void otherKindsKilledAfterEveryChange(Scenario scenario) {
    killedAfterEveryChange(scenario);
  }

  @ParameterizedTest
  @EnumSource(names = {"OVERWRITE", "LOAD_DATA"})
  void anyCallMayFailAndTheUserIsToldTheTruth(Scenario scenario) {
    assertThat(Interruptions.atEachCall(warehouse, scenario, Fault.FAIL_BEFORE, call -> true))
        .hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"OVERWRITE", "LOAD_DATA"})
  void anyAnswerMayBeLostAndTheUserIsToldTheTruth(Scenario scenario) {
    assertThat(
            Interruptions.atEachCall(
                warehouse, scenario, Fault.FAIL_AFTER, DiskCalls.Call::changesSomething))
        .hasSize(2);
  }
}
