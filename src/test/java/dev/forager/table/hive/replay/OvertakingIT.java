package dev.forager.table.hive.replay;

import dev.forager.table.hive.DiskCalls;

class OvertakingIT extends OvertakingTest {
  @Override
  boolean counts(DiskCalls.Call call) {
    return call.changesSomething();
  }
}
