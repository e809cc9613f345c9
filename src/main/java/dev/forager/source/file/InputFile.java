package dev.forager.source.file;

import dev.forager.error.ForagerException;
import dev.forager.source.codec.Codec;
import java.io.Serializable;

/**
 * A file as a listing saw it. Reading stops at this length, even if the file has grown since.
 *
 * @param path the full path as Hadoop prints it
 * @param modified milliseconds since 1970
 * @param inode the number that a rename leaves unchanged; 0 if unknown
 * @param born when the inode was made, which tells a number's new owner from its old; 0 if unknown
 */
public record InputFile(String path, long length, long modified, long inode, long born)
    implements Serializable {
  /** A file of which no inode is known. */
  public InputFile(String path, long length, long modified) {
    this(path, length, modified, 0, 0);
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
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

  public InputFile at(String other) {
    return new InputFile(other, length, modified, inode, born);
  }

  /** Whether it has the inode of a file that was listed earlier, and was not made since. */
  public boolean hasInodeOf(InputFile earlier) {
    return inode != 0
        && inode == earlier.inode
        && (born == 0 || (earlier.born == 0 ? born <= earlier.modified : born == earlier.born));
  }

  /** Whether both inodes are known, and differ. */
  public boolean replaces(InputFile earlier) {
    return inode != 0 && earlier.inode != 0 && !hasInodeOf(earlier);
  }

  public boolean hasLengthAndTimeOf(InputFile earlier) {
    return length == earlier.length && modified == earlier.modified;
  }

  /** The error for a failure to read this file. */
  public ForagerException unreadable(Throwable cause) {
    return Locations.unreadable(path, cause);
  }
}
