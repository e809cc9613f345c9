package dev.forager.task;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.Files;
import dev.forager.error.ForagerException;
import dev.forager.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A load's added jars, files and folders, as one zip file in its staging folder. Each is in a
 * numbered folder of its own, so it keeps its name.
 */
final class ResourceArchive {
  private static final String NAME = "resources.zip";

  private final List<String> paths;
  private final Path archive;
  private final FileSystem system;

  ResourceArchive(List<String> paths, String home, Configuration configuration) {
    this.paths = paths;
    archive = new Path(home, NAME);
    system = Storage.fileSystem(archive, configuration);
  }

  boolean isEmpty() {
    return paths.isEmpty();
  }

  /** Returns the archive's digest. */
  String write() {
    if (isEmpty()) {
      return "";
    }
    // Workers may run as another user. The staging folder keeps out those who only read the table.
    try (HashingOutputStream out =
            new HashingOutputStream(
                Hashing.sha256(), FileSystem.create(system, archive, new FsPermission("644")));
        ZipOutputStream zip = new ZipOutputStream(out)) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (int i = 0; i < paths.size(); i++) {
        File top = new File(paths.get(i));
        for (File file : Files.fileTraverser().depthFirstPreOrder(top)) {
          if (!file.isDirectory()) {
            zip.putNextEntry(
                new ZipEntry(name(i) + file.getPath().substring(top.getPath().length())));
            Files.copy(file, zip);
          }
        }
      }
      zip.finish();
      return out.hash().toString();
    } catch (IOException e) {
      throw new ForagerException("Cannot send the added jars and files: " + e.getMessage(), e);
    }
  }

  /** Returns the paths of the copies, in the order of the originals. */
  List<String> extract(String digest, File folder) throws IOException {
    File copy = new File(folder, NAME);
    try (InputStream in = system.open(archive)) {
      Files.asByteSink(copy).writeFrom(in);
    }
    // It holds code, and all who may write the table may write here.
    if (!Files.asByteSource(copy).hash(Hashing.sha256()).toString().equals(digest)) {
      throw new IOException(archive + " has been changed");
    }
    FileUtil.unZip(copy, folder);
    // Zip keeps no modes, and any of these may be a script.
    Files.fileTraverser().breadthFirst(folder).forEach(file -> file.setExecutable(true));
    List<String> copies = new ArrayList<>();
    for (int i = 0; i < paths.size(); i++) {
      copies.add(new File(folder, name(i)).getPath());
    }
    return copies;
  }

  private String name(int number) {
    return number + "/" + new File(paths.get(number)).getName();
  }
}
