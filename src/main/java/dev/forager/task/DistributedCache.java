package dev.forager.task;

import dev.forager.error.ForagerException;
import dev.forager.plan.Environment;
import dev.forager.plan.Settings;
import dev.forager.storage.RecordJson;
import dev.forager.storage.Storage;
import dev.forager.storage.TemporaryFolder;
import dev.forager.table.StagingNotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Takes a load's settings, jars and files to workers that share only the table's file system with
 * the driver. They go through the staging folder. The settings may hold passwords, so they are
 * encrypted there, and the job graph holds only the key: neither gives them away by itself.
 */
public final class DistributedCache implements AutoCloseable {
  private static final String NOTE = "parcel";
  private static final String KEY = "forager.parcel.key";

  /** What a worker may need in order to reach the staging folder. */
  private static final Pattern FILE_SYSTEM = Pattern.compile("(fs|dfs|hadoop|ipc)\\..*");

  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)passw|passphrase|pwd|secret|credential|token|private|key(?!\\.provider|file|tab)|://[^/]*:[^/]*@");

  /** The digest is that of the {@link ResourceArchive}. */
  record Contents(Map<String, String> settings, String digest) {}

  private final Load load;
  private final @Nullable TemporaryFolder folder;

  private DistributedCache(Load load, @Nullable TemporaryFolder folder) {
    this.load = load;
    this.folder = folder;
  }

  /** On the driver. Gives the load to put in the job graph, which workers must {@link #open}. */
  public static Load send(Load load) {
    Environment environment = load.query().environment();
    Configuration configuration = Storage.configuration(load.settings());
    String digest = archive(load, configuration).write();
    Encryption seal = Encryption.random();
    String contents = RecordJson.write(new Contents(load.settings().values(), digest));
    StagingNotes.put(load.home(), NOTE, seal.close(contents), configuration);
    Map<String, String> open = new HashMap<>(publicPart(load.settings()).values());
    open.put(KEY, seal.key());
    return with(load, open, environment.jars(), environment.files());
  }

  /**
   * The settings of the file systems, without any that may be secret. A job graph may hold them.
   */
  public static Settings publicPart(Settings settings) {
    Map<String, String> open = new HashMap<>(settings.values());
    open.entrySet()
        .removeIf(setting ->
            !FILE_SYSTEM.matcher(setting.getKey()).matches()
                || SECRET.matcher(setting.getKey() + "=" + setting.getValue()).find());
    return new Settings(open);
  }

  /** On a worker. A load that was not sent is whole already. */
  public static DistributedCache open(Load load) {
    String key = load.settings().text(KEY).orElse(null);
    if (key == null) {
      return new DistributedCache(load, null);
    }
    Configuration configuration = Storage.configuration(load.settings());
    String sealed =
        StagingNotes.get(load.home(), NOTE, configuration)
            .orElseThrow(() ->
                new ForagerException(
                    "Cannot find %s on a worker. Workers must see the table's file system as the driver does, so a cluster of several hosts needs HDFS, Cloud Storage or a shared mount."
                        .formatted(load.home())));
    Contents contents = RecordJson.read(new Encryption(key).open(sealed), Contents.class);
    ResourceArchive archive = archive(load, configuration);
    if (archive.isEmpty()) {
      return new DistributedCache(with(load, contents.settings(), List.of(), List.of()), null);
    }
    TemporaryFolder folder = null;
    try {
      folder = TemporaryFolder.create();
      List<String> paths = archive.extract(contents.digest(), folder.path().toFile());
      int jars = load.query().environment().jars().size();
      return new DistributedCache(
          with(
              load, contents.settings(), paths.subList(0, jars), paths.subList(jars, paths.size())),
          folder);
    } catch (IOException e) {
      IOUtils.closeQuietly(folder);
      throw new ForagerException("Cannot fetch the added jars and files: " + e.getMessage(), e);
    }
  }

  private static ResourceArchive archive(Load load, Configuration configuration) {
    List<String> paths = new ArrayList<>(load.query().environment().jars());
    paths.addAll(load.query().environment().files());
    return new ResourceArchive(paths, load.home(), configuration);
  }

  private static Load with(
      Load load, Map<String, String> settings, List<String> jars, List<String> files) {
    Environment environment =
        load.query().environment().withSettings(new Settings(settings)).withResources(jars, files);
    return new Load(
        load.query().withEnvironment(environment),
        load.inserts(),
        load.catalog(),
        load.unfinished(),
        load.bookmark(),
        load.home());
  }

  /** The load with all its settings, and with jars and files that last until {@link #close}. */
  public Load load() {
    return load;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(folder);
  }
}
