package dev.forager.sink.file;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriterClassesTest {
  static final class Failing implements Runnable {
    Failing() {
      throw new IllegalStateException("no key");
    }

    @Override
    public void run() {}
  }

  @ParameterizedTest
  @CsvSource({
    "com.example.Absent, there is no class com.example.Absent.",
    "java.lang.String, java.lang.String is no Runnable.",
    "dev.forager.sink.file.WriterClassesTest$Failing, start (java.lang.IllegalStateException: no key)"
  })
  void saysWhyAClassCannotBeMade(String name, String message) {
    assertThatThrownBy(() -> WriterClasses.create(name, Runnable.class, new Configuration(false)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
