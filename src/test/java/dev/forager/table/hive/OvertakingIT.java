package dev.forager.table.hive;

class OvertakingIT extends OvertakingTest {
  @Override
  boolean counts(DiskCalls.Call call) {
    return call.changesSomething();
  }
}
