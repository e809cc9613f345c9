package dev.forager.input;

import dev.forager.error.ForagerException;
import java.io.Serializable;

/**
 * A file as a listing saw it. Reading stops at this length, even if the file has grown since.
 *
 * @param path the full path as Hadoop prints it
 * @param modified milliseconds since 1970
 * @param identity a hash of what a rename leaves unchanged, such as the inode; 0 if unknown
 */
public record InputFile(String path, long length, long modified, int identity)
    implements Serializable {
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The path for messages. */
  public String shown() {
    return Locations.shown(path);
  }

  public boolean isCompressed() {
    return Codec.of(path) != null;
  }

  /** A rough measure of the work of reading the file, in bytes of plain text. */
  public long weight() {
    Codec codec = Codec.of(path);
    return codec == null ? length : length * codec.weight();
  }

  /** The error for a failure to read this file. */
  public ForagerException unreadable(Throwable cause) {
    return Locations.unreadable(path, cause);
  }
}
