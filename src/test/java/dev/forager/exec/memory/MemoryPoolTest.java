package dev.forager.exec.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MemoryPoolTest {
  @Test
  void aRefusedReservationTakesNothing() {
    MemoryPool pool = new MemoryPool(100);
    assertThat(pool.tryReserve(60)).isTrue();
    assertThat(pool.tryReserve(41)).isFalse();
    assertThat(pool.tryReserve(40)).isTrue();
    assertThat(pool.tryReserve(1)).isFalse();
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
