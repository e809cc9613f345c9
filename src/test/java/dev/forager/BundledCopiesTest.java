package dev.forager;

import org.junit.jupiter.api.Test;

/** hive-exec bundles old copies of libraries whose faults matter, and they must never be loaded. */
class BundledCopiesTest {
  @Test
  void theFixedJarsComeFirstOnTheClassPath() throws Exception {
    FixedLibraries.checkLoadedBy(getClass().getClassLoader());
  }
}
