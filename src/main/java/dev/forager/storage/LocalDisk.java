package dev.forager.storage;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The {@code file:} system without checksum files. It extends Hadoop's checksumming class only
 * because libraries cast to that. Hive fails on a file whose checksum is stale, so one that another
 * tool left is removed with its file, or when the file is replaced.
 */
public final class LocalDisk extends LocalFileSystem {
  /** Public for Hadoop, which makes file systems by reflection. Use {@link Storage#fileSystem}. */
  public LocalDisk() {
    super(new PosixFiles());
  }

  @Override
  public Path getChecksumFile(Path file) {
    return Storage.child(file.getParent(), "." + file.getName() + ".crc");
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return fs.open(file, bufferSize);
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    FSDataOutputStream out =
        fs.create(file, permission, overwrite, bufferSize, replication, blockSize, progress);
    fs.delete(getChecksumFile(file), false);
    return out;
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    fs.getFileStatus(file.getParent());
    return create(file, permission, overwrite, bufferSize, replication, blockSize, progress);
  }
}
