package dev.forager.source.file;

import dev.forager.source.codec.ReadAhead;
import dev.forager.storage.Storage;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** An open file's bytes as they are stored. Every failure names the file. */
public final class StoredBytes implements Closeable {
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

  /** Opens the file that was listed, also if it has been renamed within its folder since. */
  static StoredBytes open(InputFile file, Configuration configuration) {
    return openAt(file.path(), file, configuration)
        .or(() ->
            FileLookup.beside(FileLookup.target(file.path()), path -> true, configuration).stream()
                .filter(other -> other.hasInodeOf(file))
                .findFirst()
                .flatMap(renamed -> openAt(renamed.path(), file, configuration)))
        .orElseThrow(() -> new ChangedFileException(file));
  }

  /** Empty if the path leads to another file by now, or to none. */
  private static Optional<StoredBytes> openAt(
      String path, InputFile file, Configuration configuration) {
    StoredBytes opened;
    try {
      opened = Locations.isLocal(path) ? local(path, file) : remote(path, file, configuration);
    } catch (FileNotFoundException | NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    boolean same = false;
    try {
      // Some mounts number inodes anew for each machine, so length and time are asked too.
      same =
          file.inode() == 0
              || FileLookup.find(path, configuration)
                  .filter(now -> !now.replaces(file) || now.hasLengthAndTimeOf(file))
                  .isPresent();
    } finally {
      if (!same) {
        opened.close();
      }
    }
    return same ? Optional.of(opened) : Optional.empty();
  }

  private static StoredBytes local(String path, InputFile file) throws IOException {
    FileChannel channel = FileChannel.open(Locations.local(path));
    return new StoredBytes(
        file,
        (position, into, at, length) -> channel.read(ByteBuffer.wrap(into, at, length), position),
        channel);
  }

  private static StoredBytes remote(String location, InputFile file, Configuration configuration)
      throws IOException {
    var path = new org.apache.hadoop.fs.Path(location);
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
  public synchronized int readAvailable(long position, byte[] into, int at, int length) {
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
  public void read(long position, byte[] into, int at, int length) {
    if (readAvailable(position, into, at, length) < length) {
      throw new ChangedFileException(file);
    }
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
