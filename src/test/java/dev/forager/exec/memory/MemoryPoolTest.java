package dev.forager.exec.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class MemoryPoolTest {
  @Test
  void eachShareShrinksAsOthersAreTaken() {
    MemoryPool pool = MemoryPool.forOperators(Settings.NONE.with(Setting.TASK_MEMORY, "100"), 8);

    LongSupplier first = pool.share();
    assertThat(first.getAsLong()).isEqualTo(100);
    assertThat(pool.share().getAsLong()).isEqualTo(50).isEqualTo(first.getAsLong());
  }

  @Test
  void theFullPoolsOfAllTasksLeaveAQuarterOfTheHeap() {
    long oneTask =
        Arrays.stream(MemoryPool.Use.values())
            .mapToLong(use -> MemoryPool.forOneOf(8, use).capacity())
            .sum();
    long heap = Runtime.getRuntime().maxMemory();
    assertThat(8 * oneTask).isBetween(heap / 2, heap / 4 * 3);
  }
}
