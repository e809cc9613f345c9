package dev.forager.catalog.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.storage.ProcessName;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A session's sign of life in a scratch folder, by which others can clear a killed session's. */
final class ScratchOwner implements AutoCloseable {
  private static final String FILE = ".owner";
  private static final Duration HEARTBEAT = Duration.ofHours(1);
  private static final Duration SILENCE = Duration.ofDays(7);

  private final Timer heartbeat = new Timer("forager-scratch-owner", true);

  /** Claims the folder for this process until it is closed. */
  ScratchOwner(FileSystem files, Path folder) throws IOException {
    ProcessName self = ProcessName.current();
    try (OutputStream out = files.create(new Path(folder, FILE))) {
      out.write((self.machine() + "\n" + self.pid() + "\n").getBytes(UTF_8));
    }
    TimerTask renewal =
        new TimerTask() {
          @Override
          public void run() {
            try {
              files.setTimes(folder, System.currentTimeMillis(), -1);
            } catch (IOException e) {
              // There are many more beats before the silence counts.
            }
          }
        };
    heartbeat.schedule(renewal, HEARTBEAT.toMillis(), HEARTBEAT.toMillis());
  }

  static boolean isGone(FileSystem files, FileStatus folder) throws IOException {
    if (System.currentTimeMillis() - folder.getModificationTime() > SILENCE.toMillis()) {
      return true;
    }
    try (InputStream in = files.open(new Path(folder.getPath(), FILE))) {
      // A file that is still being written lacks its last line end.
      List<String> lines = List.of(new String(in.readAllBytes(), UTF_8).split("\n", -1));
      return lines.size() == 3
          && lines.get(1).matches("\\d{1,18}")
          && new ProcessName(lines.get(0), Long.parseLong(lines.get(1)))
              .hasEnded(ProcessName.current());
    }
  }

  @Override
  public void close() {
    heartbeat.cancel();
  }
}
