package dev.forager.storage.disk;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The permissions and the group that a table's folder implies for what is put in it.
 *
 * @param mode a folder's mode; a file has the same without the execute bits
 */
public record FolderPermissions(int mode, String group) {
  public static final int EVERYONE = 01777;
  public static final int OWNER_AND_GROUP = 0770;
  public static final int OWNER = 0700;
  public static final FsPermission OWNER_FILE = new FsPermission((short) 0600);

  public static FolderPermissions of(FileStatus folder) {
    return new FolderPermissions(folder.getPermission().toShort() | OWNER, folder.getGroup());
  }

  /** That of the folder, which is made under the umask if it is missing. */
  public static FolderPermissions ofFolder(Disk disk, Path folder) throws IOException {
    Optional<FileStatus> found = disk.status(folder);
    if (found.isEmpty()) {
      disk.makeFolder(folder, FsPermission.getDirDefault());
      found = disk.status(folder);
    }
    if (!found.map(FileStatus::isDirectory).orElse(false)) {
      throw new IOException(folder + " is not a folder");
    }
    return of(found.orElseThrow());
  }

  public FolderPermissions atMost(int widest) {
    return new FolderPermissions(mode & widest, group);
  }

  /** Leaves out those who may only read, as they have no business with uncommitted rows. */
  public FolderPermissions forWriters() {
    return atMost(OWNER | ((mode & 020) == 0 ? 0 : 070) | ((mode & 02) == 0 ? 0 : 01007));
  }

  public void makeFolder(Disk disk, Path folder) throws IOException {
    disk.makeFolder(folder, new FsPermission((short) (mode & 0777)));
    apply(disk, folder);
  }

  public void write(Disk disk, Path file, byte[] content) throws IOException {
    disk.write(file, content, new FsPermission((short) (mode & 0666)));
    apply(disk, file);
  }

  /** Does as much as this user may. What another user owns stays as it is. */
  public void apply(Disk disk, Path path) throws IOException {
    if (!Store.of(path).hasPermissions()) {
      return;
    }
    FileStatus status =
        disk.status(path).orElseThrow(() -> new FileNotFoundException(path + " is missing"));
    int wanted = status.isDirectory() ? mode : mode & 0666;
    if (!status.getGroup().equals(group) && !disk.setGroup(path, group)) {
      // The group that it has instead gets no more than anyone does.
      wanted &= ~070 | (wanted & 07) << 3;
    }
    if (status.getPermission().toShort() != wanted) {
      disk.setPermission(path, new FsPermission((short) wanted));
    }
  }
}
