package dev.forager.commit;

class OvertakingIT extends OvertakingTest {
  @Override
  boolean counts(Calls.Call call) {
    return call.changesSomething();
  }
}
