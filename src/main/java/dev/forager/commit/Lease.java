package dev.forager.commit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A load's claim on its staging folder, and what it knew of the table when it began. A staging
 * folder without one is dead, and cannot be committed.
 *
 * @param shape the table's {@link TableShape}; null if the table is temporary or yet to be made
 * @param journalNumber the newest entry when the load began
 * @param sessionLocations a temporary table's partition folders, which only the driver knows
 */
record Lease(
    String loadId,
    Driver driver,
    @Nullable TableShape shape,
    long journalNumber,
    Access access,
    Map<String, String> sessionLocations) {

  /**
   * The process that began a load.
   *
   * @param machine equal for processes that can see each other; empty where the system cannot tell
   */
  record Driver(String machine, long pid) {
    static Driver current() {
      return new Driver(machineName(), ProcessHandle.current().pid());
    }

    /** False whenever the observer cannot be sure. */
    boolean hasEnded(Driver observer) {
      return !machine.isEmpty()
          && machine.equals(observer.machine)
          && ProcessHandle.of(pid).isEmpty();
    }

    /** A host name would not do: containers share one and number their processes apart. */
    private static String machineName() {
      try {
        return String.join(
            " ",
            Files.readAllLines(Path.of("/proc/sys/kernel/random/boot_id")).get(0),
            Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString(),
            System.getProperty("user.name"));
      } catch (IOException e) {
        return "";
      }
    }
  }
}
