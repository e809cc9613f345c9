package dev.forager;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The releases that fix CVE-2024-47561 and CVE-2025-67721. */
final class FixedLibraries {
  private static final List<String> JARS = List.of("avro-1.11.5.jar", "aircompressor-2.0.3.jar");

  private FixedLibraries() {}

  /** Checks that the loader finds each of their classes byte for byte. */
  static void checkLoadedBy(ClassLoader loader) throws IOException {
    List<String> classPath =
        Splitter.on(File.pathSeparator).splitToList(System.getProperty("java.class.path"));
    for (String name : JARS) {
      List<String> found = classPath.stream().filter(entry -> entry.endsWith(name)).toList();
      assertThat(found).as(name).hasSize(1);
      try (ZipFile jar = new ZipFile(found.get(0))) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().matches("(org|io)/.*\\.class")) {
            try (InputStream loaded = loader.getResourceAsStream(entry.getName())) {
              assertThat(loaded.readAllBytes())
                  .withFailMessage("%s is not that of %s", entry, name)
                  .isEqualTo(jar.getInputStream(entry).readAllBytes());
            }
          }
        }
      }
    }
  }
}
