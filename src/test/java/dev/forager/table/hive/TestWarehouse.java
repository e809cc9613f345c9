package dev.forager.table.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.Catalogs;
import dev.forager.catalog.SampleTables;
import dev.forager.catalog.Tables;
import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.storage.ProcessName;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.storage.disk.Host;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.LoadIds;
import dev.forager.table.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * A real embedded metastore with text tables under one folder. A row is written {@code a/1} for the
 * line {@code 1} in the partition with the value {@code a}, and {@code 1} if there are none.
 */
public final class TestWarehouse implements AutoCloseable {
  public static final ProcessName LIVE = new ProcessName("here", ProcessHandle.current().pid());

  /** Above the highest process id that Linux gives. */
  public static final ProcessName DEAD = new ProcessName("here", 5_000_000);

  public final Configuration configuration;
  private final CatalogAddress address;
  private final RepeatedReads reads = new RepeatedReads();
  final Catalog catalog;
  final Commits commits;
  public final Path root;
  private final AtomicInteger names = new AtomicInteger();

  TestWarehouse(java.nio.file.Path folder) {
    this(folder, new Path("file:" + folder), Settings.NONE);
  }

  TestWarehouse(java.nio.file.Path folder, Path root, Settings settings) {
    configuration = Storage.configuration(settings);
    this.root = root;
    address = new CatalogAddress.Embedded(folder.toString());
    catalog = connect(settings);
    commits = commitsAfter(Duration.ZERO);
  }

  Catalog connect(Settings settings) {
    return reads.wrap(Catalog.class, Catalogs.open(address, settings));
  }

  /** As another process would see the table after that time. */
  Commits commitsAfter(Duration time) {
    return new Commits(
        catalog,
        configuration,
        new Host(
            new HadoopDisk(configuration),
            Clock.offset(Clock.systemUTC(), time),
            Duration.ZERO,
            LIVE));
  }

  public Commits commits(ProcessName self, DiskCalls calls) {
    Disk disk = calls.wrap(Disk.class, new HadoopDisk(configuration));
    return new Commits(
        calls.wrap(Catalog.class, catalog),
        configuration,
        new Host(disk, Clock.systemUTC(), Duration.ZERO, self));
  }

  /** Not yet in the metastore. */
  public Table definition(String... keys) {
    String name = "t" + names.incrementAndGet();
    Table table = SampleTables.owned(new TableName("default", name), keys);
    table.getSd().setLocation(new Path(root, name).toString());
    return table;
  }

  public Table create(String... keys) {
    return SampleTables.createIn(catalog, definition(keys));
  }

  Table current(Table table) {
    return Tables.require(catalog, Tables.name(table));
  }

  public Path newFolder() {
    return new Path(root, "folder" + names.incrementAndGet());
  }

  public static Path folder(Table table) {
    return new Path(table.getSd().getLocation());
  }

  public static Path in(Table table, String path) {
    return Storage.child(folder(table), path);
  }

  public static Target into(Table table, String... values) {
    return Tables.target(table, List.of(values), Target.Mode.APPEND);
  }

  public static Target over(Table table, String... values) {
    return Tables.target(table, List.of(values), Target.Mode.OVERWRITE);
  }

  public Committed load(Target target, String... rows) {
    return load(commits, target, LoadIds.next(), rows);
  }

  public Committed load(Commits through, Target target, String loadId, String... rows) {
    try (Staging staging = through.stage(target, loadId)) {
      return through.commit(request(staging, target, loadId, rows));
    }
  }

  /** Stages a file for each row. */
  public CommitRequest request(Staging staging, Target target, String loadId, String... rows) {
    return Request.of(loadId, target, staging.folder(), stage(staging.folder(), rows));
  }

  List<StagedFile> stage(String folder, String... rows) {
    List<StagedFile> files = new ArrayList<>();
    for (String row : rows) {
      List<String> parts = List.of(row.split("/"));
      String line = parts.get(parts.size() - 1) + "\n";
      Path file = write(new Path(folder, "part-" + UUID.randomUUID()), line);
      files.add(
          new StagedFile(
              file.toString(), parts.subList(0, parts.size() - 1), 1, line.length(), 10));
    }
    return files;
  }

  public Path write(Path file, String text) {
    try (OutputStream out = files(file).create(file)) {
      out.write(text.getBytes(UTF_8));
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String text(Path file) {
    try (InputStream in = files(file).open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public FileSystem files(Path path) {
    return Storage.fileSystem(path, configuration);
  }

  public List<FileStatus> list(Path folder) {
    try {
      return files(folder).exists(folder)
          ? Arrays.stream(files(folder).listStatus(folder)).sorted().toList()
          : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<String> names(Path folder) {
    return list(folder).stream().map(file -> file.getPath().getName()).toList();
  }

  /** What Hive would read, sorted. Fails if any statistics that claim to be accurate are not. */
  public List<String> rows(Table table) {
    List<String> rows = new ArrayList<>();
    catalog
        .table(Tables.name(table))
        .ifPresent(found -> {
          if (found.getPartitionKeysSize() == 0) {
            rows.addAll(checkedLines(folder(found), found.getParameters()));
            return;
          }
          TableName name = Tables.name(found);
          for (var partition : catalog.partitions(name, catalog.partitionNames(name))) {
            checkedLines(new Path(partition.getSd().getLocation()), partition.getParameters())
                .forEach(line -> rows.add(String.join("/", partition.getValues()) + "/" + line));
          }
        });
    return rows.stream().sorted().toList();
  }

  public Map<String, String> parameters(Table table, String partition) {
    return catalog.partitions(Tables.name(table), List.of(partition)).get(0).getParameters();
  }

  private List<String> checkedLines(Path folder, Map<String, String> parameters) {
    List<String> lines = lines(folder);
    if (parameters.getOrDefault("COLUMN_STATS_ACCURATE", "").contains("BASIC_STATS")) {
      assertThat(parameters)
          .as("accurate statistics of " + folder)
          .containsEntry("numRows", "" + lines.size());
    }
    return lines;
  }

  public List<String> lines(Path folder) {
    return list(folder).stream()
        .filter(file -> !file.getPath().getName().matches("[_.].*"))
        .flatMap(file ->
            file.isDirectory() ? lines(file.getPath()).stream() : text(file.getPath()).lines())
        .toList();
  }

  @Override
  public void close() {
    catalog.close();
  }
}
