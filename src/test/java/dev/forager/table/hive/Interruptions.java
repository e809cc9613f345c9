package dev.forager.table.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.error.ForagerException;
import dev.forager.table.hive.DiskCalls.Call;
import dev.forager.table.hive.Scenario.Prepared;
import dev.forager.table.hive.Scenario.State;
import dev.forager.table.hive.journal.StagingArea;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Stops a statement at one call after another, and checks the table each time. */
final class Interruptions {
  enum Fault {
    KILL_BEFORE,
    KILL_AFTER,
    /** The one call fails, and the process goes on. */
    FAIL_BEFORE,
    /** The call takes effect, and its answer is lost. */
    FAIL_AFTER
  }

  private final Fault fault;
  private final Predicate<Call> counts;
  private int remaining;
  private Call struck;
  private final List<String> calls = new ArrayList<>();
  private boolean changedSinceLastStop;

  private Interruptions(Fault fault, Predicate<Call> counts, int skipped) {
    this.fault = fault;
    this.counts = counts;
    remaining = skipped;
  }

  /** Gives the states that recovery arrived at. */
  static Set<State> atEachCall(
      TestWarehouse warehouse, Scenario scenario, Fault fault, Predicate<Call> counts) {
    Set<State> outcomes = new HashSet<>();
    Prepared prepared = scenario.prepare(warehouse);
    List<String> calls = List.of();
    for (int skipped = 0; ; skipped++) {
      Interruptions run = new Interruptions(fault, counts, skipped);
      List<String> entries = entries(warehouse, prepared);
      Set<State> allowed = run.interrupt(warehouse, prepared);
      // Otherwise the count would step over a call.
      assertThat(String.join(" ", run.calls)).startsWith(String.join(" ", calls));
      calls = run.calls;
      if (run.struck == null) {
        assertThat(skipped).isPositive();
        return outcomes;
      }
      String where = scenario + " " + fault + " " + run.struck;
      // Reading checks the statistics, which must be true even before recovery.
      warehouse.rows(prepared.table());

      warehouse.commits.recover(prepared.table());
      State recovered = prepared.state(warehouse);
      assertThat(recovered).as(where).isIn(allowed);
      outcomes.add(recovered);

      // Where only reads lie between two stops, the next try on the same table is the retry.
      if (run.changedSinceLastStop
          || !recovered.equals(prepared.before())
          || !entries(warehouse, prepared).equals(entries)
          || !staged(warehouse, prepared).isEmpty()) {
        retry(warehouse, prepared, where);
        prepared = scenario.prepare(warehouse);
      }
    }
  }

  private static void retry(TestWarehouse warehouse, Prepared prepared, String where) {
    prepared.statement().accept(warehouse.commits);
    assertThat(prepared.state(warehouse)).as("retry of " + where).isEqualTo(prepared.after());
    warehouse.commitsAfter(StagingArea.SILENCE).recover(prepared.table());
    assertThat(staged(warehouse, prepared)).as(where).isEmpty();
  }

  private static List<String> entries(TestWarehouse warehouse, Prepared prepared) {
    return warehouse.names(TestWarehouse.in(prepared.table(), ".forager/journal"));
  }

  private static List<String> staged(TestWarehouse warehouse, Prepared prepared) {
    return warehouse.names(TestWarehouse.in(prepared.table(), ".forager/staging"));
  }

  /** Gives the states that agree with what the user was told. */
  private Set<State> interrupt(TestWarehouse warehouse, Prepared prepared) {
    Set<State> either = Set.of(prepared.before(), prepared.after());
    try {
      prepared
          .statement()
          .accept(
              warehouse.commits(kills() ? TestWarehouse.DEAD : TestWarehouse.LIVE, this::around));
      return Set.of(prepared.after());
    } catch (DiskCalls.Killed e) {
      return either;
    } catch (ForagerException e) {
      assertThat(e).hasMessageContaining("it broke");
      if (e.getMessage().startsWith("Cannot tell whether")) {
        return either;
      }
      return Set.of(e.getMessage().contains("is committed") ? prepared.after() : prepared.before());
    }
  }

  private Object around(Call call) throws Throwable {
    if (struck != null && kills()) {
      throw new DiskCalls.Killed();
    }
    if (struck != null) {
      return call.real().run();
    }
    boolean counted = counts.test(call);
    if (counted) {
      calls.add(call.name());
    }
    if (!counted || remaining-- > 0) {
      changedSinceLastStop = call.changesSomething() || (changedSinceLastStop && !counted);
      return call.real().run();
    }
    struck = call;
    if (fault == Fault.KILL_AFTER || fault == Fault.FAIL_AFTER) {
      changedSinceLastStop = true;
      call.real().run();
    }
    throw kills() ? new DiskCalls.Killed() : call.failure("it broke");
  }

  private boolean kills() {
    return fault == Fault.KILL_BEFORE || fault == Fault.KILL_AFTER;
  }
}
