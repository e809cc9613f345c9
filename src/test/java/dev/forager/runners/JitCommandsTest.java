package dev.forager.runners;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The JVM passes over a command for a method that has been renamed, and loads get slower. */
class JitCommandsTest {
  private static final String COMMAND = "dontinline ";

  @Test
  void eachMethodThatTheLauncherKeepsFromInliningExists() throws IOException {
    List<String> patterns =
        Files.readAllLines(Path.of("src/dist/lib/jit-commands")).stream()
            .filter(line -> line.startsWith(COMMAND))
            .map(line -> line.substring(COMMAND.length()))
            .toList();
    List<String> packages =
        patterns.stream()
            .map(pattern -> pattern.substring(0, pattern.lastIndexOf('/')).replace('/', '.'))
            .distinct()
            .toList();
    List<String> methods =
        new ClassFileImporter()
            .importPackages(packages).stream()
                .flatMap(type -> type.getMethods().stream())
                .map(method -> method.getOwner().getName() + "." + method.getName())
                .toList();

    assertThat(patterns).isNotEmpty();
    assertThat(patterns)
        .filteredOn(pattern -> methods.stream().noneMatch(method -> matches(pattern, method)))
        .isEmpty();
  }

  private static boolean matches(String pattern, String method) {
    return method.matches(pattern.replaceAll("[/.]", "\\\\.").replace("*", ".*"));
  }
}
