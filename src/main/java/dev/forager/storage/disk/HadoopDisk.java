package dev.forager.storage.disk;

import dev.forager.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;

/** The real {@link Disk}: Hadoop's file systems, and {@link LocalFiles} where those fall short. */
public final class HadoopDisk implements Disk {
  private static final int BUFFER = 64 << 10;

  private final Configuration configuration;

  public HadoopDisk(Configuration configuration) {
    this.configuration = configuration;
  }

  @Override
  public Optional<FileStatus> status(Path path) throws IOException {
    try {
      return Optional.of(files(path).getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    } catch (AccessControlException e) {
      // This is also how HDFS answers for a path below a file.
      if (!path.isRoot() && !status(path.getParent()).map(FileStatus::isDirectory).orElse(false)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public List<String> names(Path folder) throws IOException {
    return isLocal(folder)
        ? LocalFiles.names(folder)
        : list(folder).stream().map(file -> file.getPath().getName()).sorted().toList();
  }

  @Override
  public List<FileStatus> list(Path folder) throws IOException {
    try {
      return Arrays.asList(files(folder).listStatus(folder));
    } catch (FileNotFoundException e) {
      return List.of();
    } catch (IOException e) {
      if (status(folder).isEmpty()) {
        return List.of();
      }
      throw e;
    }
  }

  @Override
  public Optional<byte[]> read(Path file) throws IOException {
    try (InputStream in = files(file).open(file)) {
      return Optional.of(in.readAllBytes());
    } catch (IOException e) {
      if (status(file).isEmpty()) {
        return Optional.empty();
      }
      if (e instanceof FileNotFoundException) {
        // It has only just appeared, or else this is how a local disk refuses access.
        try (InputStream in = files(file).open(file)) {
          return Optional.of(in.readAllBytes());
        }
      }
      throw e;
    }
  }

  @Override
  public Path real(Path path) throws IOException {
    return isLocal(path) ? LocalFiles.real(path) : files(path).resolvePath(path);
  }

  @Override
  public List<Path> route(Path path) throws IOException {
    return isLocal(path) ? Links.route(path) : List.of(Store.respelled(path));
  }

  @Override
  public List<Path> links(Path folder) throws IOException {
    return isLocal(folder) ? Links.below(folder) : List.of();
  }

  @Override
  public boolean isLink(Path path) throws IOException {
    return isLocal(path) && LocalFiles.isLink(path);
  }

  @Override
  public String user(Path path) throws IOException {
    return isLocal(path)
        ? System.getProperty("user.name")
        : UserGroupInformation.getCurrentUser().getShortUserName();
  }

  @Override
  public Optional<Path> placeInTrash(Path path) throws IOException {
    return files(path) instanceof DistributedFileSystem hdfs
            && (hdfs.getServerDefaults().getTrashInterval() > 0
                || configuration.getFloat("fs.trash.interval", 0) > 0)
        ? Optional.of(Path.mergePaths(new Path(hdfs.getTrashRoot(path), "Current"), path))
        : Optional.empty();
  }

  @Override
  public boolean isWritable(Path folder) throws IOException {
    if (isLocal(folder)) {
      return LocalFiles.isWritable(folder);
    }
    try {
      if (Store.find(folder).equals(Optional.of(Store.HDFS))) {
        files(folder).access(folder, FsAction.WRITE_EXECUTE);
      }
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }

  @Override
  public boolean onOneVolume(Path one, Path other) throws IOException {
    if (isLocal(one) && isLocal(other)) {
      return LocalFiles.onOneMount(one, other);
    }
    return files(one) instanceof DistributedFileSystem hdfs
        && hdfs.getUri().equals(files(other).getUri())
        && Objects.equals(hdfs.getEZForPath(one), hdfs.getEZForPath(other));
  }

  @Override
  public void makeFolder(Path folder, FsPermission permission) throws IOException {
    if (!files(folder).mkdirs(folder, permission)) {
      throw new IOException("the folder " + folder + " could not be made");
    }
  }

  @Override
  public void write(Path file, byte[] content, FsPermission permission) throws IOException {
    try (OutputStream out = create(file, permission)) {
      out.write(content);
    }
  }

  @Override
  public void copy(Path from, Path to) throws IOException {
    if (isLocal(from) && isLocal(to)) {
      LocalFiles.copy(from, to);
      return;
    }
    try (InputStream in = files(from).open(from, BUFFER);
        OutputStream out = create(to, FolderPermissions.OWNER_FILE)) {
      in.transferTo(out);
    }
  }

  @Override
  public boolean publish(Path draft, Path name) throws IOException {
    boolean won =
        switch (Store.of(name)) {
          case LOCAL -> LocalFiles.link(draft, name);
          case HDFS -> files(name).rename(draft, name);
          case GCS -> createIfAbsent(draft, name);
        };
    if (!won && status(name).isEmpty() && status(draft).isEmpty()) {
      throw new FileNotFoundException(draft + " was removed");
    }
    delete(draft);
    return won;
  }

  /** Google's connector uploads with a precondition, which it checks when the stream is closed. */
  private boolean createIfAbsent(Path draft, Path name) throws IOException {
    byte[] content =
        read(draft).orElseThrow(() -> new FileNotFoundException(draft + " was removed"));
    try (OutputStream out = files(name).create(name, false)) {
      out.write(content);
    } catch (IOException e) {
      return Arrays.equals(read(name).orElseThrow(() -> e), content);
    }
    return true;
  }

  @Override
  public boolean move(Path from, Path to) throws IOException {
    if (isLocal(to)) {
      return LocalFiles.rename(from, to);
    }
    if (files(to).rename(from, to)) {
      return true;
    }
    if (status(from).isEmpty() || status(to.getParent()).isEmpty()) {
      return false;
    }
    throw new IOException("the file system refused to rename " + from + " to " + to);
  }

  @Override
  public boolean replace(Path from, Path to) throws IOException {
    if (isLocal(to)) {
      return LocalFiles.rename(from, to);
    }
    if (!(files(to) instanceof DistributedFileSystem hdfs)) {
      copy(from, to);
      delete(from);
      return true;
    }
    try {
      hdfs.rename(from, to, Options.Rename.OVERWRITE);
      return true;
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  @Override
  public boolean setPermission(Path path, FsPermission permission) throws IOException {
    return permitted(() -> files(path).setPermission(path, permission));
  }

  @Override
  public boolean setGroup(Path path, String group) throws IOException {
    return permitted(() -> files(path).setOwner(path, null, group));
  }

  @Override
  public void touch(Path file, long time) throws IOException {
    files(file).setTimes(file, time, -1);
  }

  @Override
  public void sync(Collection<Path> paths) throws IOException {
    LocalFiles.sync(paths.stream().filter(HadoopDisk::isLocal).toList());
  }

  @Override
  public void delete(Path path) throws IOException {
    if (isLocal(path)) {
      LocalFiles.delete(path);
    } else if (!files(path).delete(path, true) && status(path).isPresent()) {
      throw new IOException("the file system refused to delete " + path);
    }
  }

  @Override
  public boolean deleteIfEmpty(Path folder) throws IOException {
    if (isLocal(folder)) {
      return LocalFiles.deleteIfEmpty(folder);
    }
    try {
      return names(folder).isEmpty()
          && (files(folder).delete(folder, false) || status(folder).isEmpty());
    } catch (PathIsNotEmptyDirectoryException | AccessControlException e) {
      return false;
    }
  }

  private OutputStream create(Path file, FsPermission permission) throws IOException {
    FileSystem files = files(file);
    return Store.of(file) == Store.GCS
        ? files.create(file, true)
        : files.createNonRecursive(
            file,
            permission,
            true,
            BUFFER,
            files.getDefaultReplication(file),
            files.getDefaultBlockSize(file),
            null);
  }

  private interface OwnersChange {
    void make() throws IOException;
  }

  private static boolean permitted(OwnersChange change) throws IOException {
    try {
      change.make();
      return true;
    } catch (NoSuchFileException e) {
      throw e;
    } catch (AccessControlException | FileSystemException | UserPrincipalNotFoundException e) {
      return false;
    }
  }

  private FileSystem files(Path path) {
    return Storage.fileSystem(path, configuration);
  }

  private static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }
}
