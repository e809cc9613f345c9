package dev.forager.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The process that owns a folder, so that others can tell when the folder is abandoned. Leases
 * store it, so its fields keep their names.
 *
 * @param machine equal for processes that can see each other; empty where the system cannot tell
 */
public record ProcessName(String machine, long pid) {
  public static ProcessName current() {
    return new ProcessName(machineName(), ProcessHandle.current().pid());
  }

  /** False whenever the observer cannot be sure. */
  public boolean hasEnded(ProcessName observer) {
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
