package dev.forager.input;

import dev.forager.error.ForagerException;
import dev.forager.storage.Storage;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** An open file's bytes as they are stored. Every failure names the file. */
final class StoredBytes implements Closeable {
  /** A local read passes through a native buffer of its size, which should stay in the cache. */
  private static final int LARGEST_READ = 128 << 10;

  private interface Handle {
    int read(long position, byte[] into, int at, int length) throws IOException;
  }

  private final InputFile file;
  private final Handle handle;
  private final Closeable resource;

  private StoredBytes(InputFile file, Handle handle, Closeable resource) {
    this.file = file;
    this.handle = handle;
    this.resource = resource;
  }

  static StoredBytes open(InputFile file, Configuration configuration) {
    try {
      return Locations.isLocal(file.path()) ? local(file) : remote(file, configuration);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private static StoredBytes local(InputFile file) throws IOException {
    FileChannel channel = FileChannel.open(Locations.local(file.path()));
    return new StoredBytes(
        file,
        (position, into, at, length) -> channel.read(ByteBuffer.wrap(into, at, length), position),
        channel);
  }

  private static StoredBytes remote(InputFile file, Configuration configuration)
      throws IOException {
    var path = new org.apache.hadoop.fs.Path(file.path());
    FSDataInputStream in = Storage.fileSystem(path, configuration).open(path);
    return new StoredBytes(
        file,
        (position, into, at, length) -> {
          if (in.getPos() != position) {
            in.seek(position);
          }
          return in.read(into, at, length);
        },
        in);
  }

  /** Reads as many of the bytes as the file has now. {@link ReadAhead} is a second caller. */
  synchronized int readAvailable(long position, byte[] into, int at, int length) {
    int done = 0;
    try {
      while (done < length) {
        int count =
            handle.read(position + done, into, at + done, Math.min(length - done, LARGEST_READ));
        if (count < 0) {
          break;
        }
        done += count;
      }
      return done;
    } catch (EOFException e) {
      return done;
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** Reads bytes that the file had when it was listed. */
  void read(long position, byte[] into, int at, int length) {
    if (readAvailable(position, into, at, length) < length) {
      throw changed(file);
    }
  }

  static ForagerException changed(InputFile file) {
    return new ForagerException(
        "Cannot read "
            + file.shown()
            + ": it was cut short, replaced or rotated during the load. Run the load again.");
  }

  @Override
  public void close() {
    try {
      resource.close();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
