package dev.forager.table.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.table.hive.Interruptions.Fault;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Stops each kind of change at every one of its calls. A subclass chooses the file system. */
abstract class EveryCall extends WarehouseTest {
  @ParameterizedTest
  @EnumSource(names = {"APPEND", "OVERWRITE", "LOAD_DATA"})
  void killedBeforeEveryCall(Scenario scenario) {
    assertThat(Interruptions.atEachCall(warehouse, scenario, Fault.KILL_BEFORE, call -> true))
        .hasSize(2);
  }

  /** After a call that only reads, things are as they were before it. */
  @ParameterizedTest
  @EnumSource(names = {"APPEND", "OVERWRITE", "LOAD_DATA"})
  void killedAfterEveryChange(Scenario scenario) {
    assertThat(
            Interruptions.atEachCall(
                warehouse, scenario, Fault.KILL_AFTER, DiskCalls.Call::changesSomething))
        .hasSize(2);
  }
}
