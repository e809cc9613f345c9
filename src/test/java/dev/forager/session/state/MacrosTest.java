package dev.forager.session.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.plan.ddl.Ddl;
import dev.forager.table.hive.ddl.DdlSession;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MacrosTest {
  private final Macros macros = new Macros();

  private void define(String macro) {
    macros.define(((Ddl.CreateMacro) DdlSession.parse("CREATE TEMPORARY MACRO " + macro)).macro());
  }

  @Test
  void aBodyKeepsTheMacroThatItFirstCalled() {
    define("inner1(x int) first_udf(x)");
    define("outer1(x int) inner1(x) + abs(x)");
    define("inner1(x int) second_udf(inner1(x))");

    assertThat(macros.functionsBehind(Set.of("outer1"))).containsOnly("first_udf", "abs");
    assertThat(macros.functionsBehind(Set.of("inner1"))).containsOnly("first_udf", "second_udf");
    macros.drop("inner1");
    assertThat(macros.find("inner1")).isEmpty();
    assertThat(macros.functionsBehind(Set.of("outer1"))).containsOnly("first_udf", "abs");
  }

  @Test
  void aMacroCannotComeToCallItself() {
    define("a(x int) b(x)");

    assertThatThrownBy(() -> define("b(x int) a(x)")).hasMessageContaining("call itself");
    assertThatThrownBy(() -> define("c(x int) c(x)")).hasMessageContaining("call itself");
  }
}
