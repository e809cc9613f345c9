package dev.forager.table.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.storage.disk.Disk;
import dev.forager.table.hive.Interruptions.Fault;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The quick part of {@link LocalInterruptionIT}: only calls that change what the table holds. */
class InterruptionTest extends WarehouseTest {
  @ParameterizedTest
  @EnumSource(names = {"OVERWRITE", "LOAD_DATA"})
  void aKilledChangeIsAllOldOrAllNew(Scenario scenario) {
    assertThat(
            Interruptions.atEachCall(
                warehouse,
                scenario,
                Fault.KILL_BEFORE,
                call -> call.name().matches("publish|move|replace|.*Partitions")))
        .hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"APPEND", "DROP_PARTITIONS", "CREATE_TABLE_AS"})
  void aCallWhoseAnswerIsLostIsCheckedAndTheChangeLands(Scenario scenario) {
    assertThat(
            Interruptions.atEachCall(
                warehouse,
                scenario,
                Fault.FAIL_AFTER,
                call ->
                    call.isCommitPoint() || (call.type() != Disk.class && call.changesSomething())))
        .hasSize(1);
  }
}
