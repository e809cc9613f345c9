package dev.forager.storage;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.Syncable;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * Local files through {@code java.nio}. Without its native library Hadoop's class forks {@code
 * chmod} for each file that it makes and {@code ls} for each that it describes, applies a umask of
 * its own, and turns a full disk into an {@code Error}.
 */
final class PosixFiles extends RawLocalFileSystem {
  private static final String MODE = "unix:mode";
  private static final int SET_ID_BITS = 06000;
  private static final long BLOCK_SIZE = 32L << 20;

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    java.nio.file.Path file = local(path);
    try {
      PosixFileAttributes found = Files.readAttributes(file, PosixFileAttributes.class);
      return new FileStatus(
          found.size(),
          found.isDirectory(),
          1,
          BLOCK_SIZE,
          found.lastModifiedTime().toMillis(),
          found.lastAccessTime().toMillis(),
          new FsPermission((short) mode(file)),
          found.owner().getName(),
          found.group().getName(),
          new Path("file", null, file.toString()));
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(file.toString(), null, "Permission denied");
    } catch (FileSystemException e) {
      java.nio.file.Path parent = file.getParent();
      if (e instanceof NoSuchFileException || (parent != null && !Files.isDirectory(parent))) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      throw e;
    }
  }

  /**
   * Hadoop's listing leaves out a file whose name it cannot spell. This fails, unless it is hidden.
   */
  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus status = getFileStatus(path);
    if (!status.isDirectory()) {
      return new FileStatus[] {status};
    }
    List<FileStatus> found = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> entries = Files.newDirectoryStream(local(path))) {
      for (java.nio.file.Path entry : entries) {
        String name = entry.getFileName().toString();
        if (!name.startsWith(".") && !name.startsWith("_")) {
          LocalNames.check(entry);
        }
        try {
          found.add(getFileStatus(Storage.child(path, name)));
        } catch (FileNotFoundException e) {
          // It has gone since the folder was read, or it is a broken link.
        }
      }
    } catch (NoSuchFileException e) {
      throw new FileNotFoundException("File " + path + " does not exist");
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(e.getFile(), null, "Permission denied");
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return found.toArray(FileStatus[]::new);
  }

  /** Keeps a folder's set-group-id bit, as {@code chmod} does. */
  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    java.nio.file.Path file = local(path);
    Files.setAttribute(file, MODE, (mode(file) & SET_ID_BITS) | permission.toShort());
  }

  @Override
  public void setOwner(Path path, @Nullable String user, @Nullable String group)
      throws IOException {
    java.nio.file.Path file = local(path);
    UserPrincipalLookupService names = file.getFileSystem().getUserPrincipalLookupService();
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (user != null) {
      view.setOwner(names.lookupPrincipalByName(user));
    }
    if (group != null) {
      view.setGroup(names.lookupPrincipalByGroupName(group));
    }
  }

  @Override
  protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission)
      throws IOException {
    try {
      Files.createDirectory(local(path), asked(permission, FsPermission.getDirDefault()));
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(folder.toString(), null, "Permission denied");
    }
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, @Nullable FsPermission permission) throws IOException {
    java.nio.file.Path file = local(path);
    try {
      if (!Files.exists(file)) {
        Files.createFile(file, asked(permission, FsPermission.getFileDefault()));
      }
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(file.toString(), null, "Permission denied");
    }
    return new SyncableFile(file.toFile(), append);
  }

  /** The mode before Hadoop's umask; the kernel applies the process's own. */
  private static FileAttribute<Set<PosixFilePermission>> asked(
      @Nullable FsPermission permission, FsPermission fallback) {
    FsPermission given = permission == null ? fallback : permission;
    FsPermission mode = given.getUnmasked() == null ? given : given.getUnmasked();
    return PosixFilePermissions.asFileAttribute(
        PosixFilePermissions.fromString(
            mode.getUserAction().SYMBOL
                + mode.getGroupAction().SYMBOL
                + mode.getOtherAction().SYMBOL));
  }

  private static int mode(java.nio.file.Path file) throws IOException {
    return (Integer) Files.getAttribute(file, MODE);
  }

  private java.nio.file.Path local(Path path) throws IOException {
    try {
      return pathToFile(path).toPath();
    } catch (InvalidPathException e) {
      throw new IOException(
          "The name " + path + " cannot be written in this locale; set LC_ALL=C.UTF-8", e);
    }
  }

  private static final class SyncableFile extends FileOutputStream implements Syncable {
    SyncableFile(File file, boolean append) throws IOException {
      super(file, append);
    }

    @Override
    public void hflush() {
      // Nothing is buffered here.
    }

    @Override
    public void hsync() throws IOException {
      getFD().sync();
    }
  }
}
