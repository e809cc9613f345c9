package dev.forager;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same as {@link BundledCopiesTest}, for each jar that users start. */
class BundledCopiesIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "forager/lib/forager.jar",
        "forager-flink.jar",
        "forager-spark.jar",
        "forager-dataflow.jar"
      })
  void theJarLoadsTheFixedClasses(String name) throws Exception {
    Path jar = Path.of("target", name);
    assertThat(jar).exists();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      FixedLibraries.checkLoadedBy(loader);
    }
  }
}
