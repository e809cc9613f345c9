package dev.forager.sink.orc;

import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import dev.forager.sink.file.FileWriterFactory;
import dev.forager.sink.file.RowFile;
import dev.forager.storage.Storage;
import dev.forager.vector.OrcSchema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.MemoryManagerImpl;

/** Turns a table's columns and {@code orc.*} properties into files that orc-core writes. */
public final class OrcFormat implements FileWriterFactory {
  /** Snappy looks no further back than this, so a larger buffer would only cost memory. */
  private static final int SNAPPY_BUFFER_BYTES = 64 << 10;

  private final Configuration configuration;
  private final TypeDescription schema;
  private final OrcBatch batch;
  private final long memory;

  public OrcFormat(Target target, Settings settings, Configuration configuration, long memory) {
    this.configuration = new Configuration(configuration);
    this.memory = memory;
    this.schema = OrcSchema.of(target.descriptor().columns());
    configure(settings, target.descriptor().properties());
    validate();
    this.batch = new OrcBatch(target.descriptor().columns());
  }

  public static boolean writes(TableFormat format) {
    return format.output() == FileFormat.ORC && format.rows() == RowFormat.ORC;
  }

  @Override
  public String extension() {
    return ".orc";
  }

  /** Room for each column's stream buffers, and for a stripe that is worth its footer. */
  @Override
  public long memoryPerFile() {
    return Math.max(8, schema.getMaximumId()) * (1L << 20);
  }

  @Override
  public RowFile create(Path path, RowFile.RefusedRows refusals) throws IOException {
    OrcFile.WriterOptions options = options().fileSystem(Storage.fileSystem(path, configuration));
    return new OrcRowFile(path, options, batch, refusals);
  }

  /** Fresh for each file, because orc-core changes the options that it is given. */
  OrcFile.WriterOptions options() {
    OrcFile.WriterOptions options = OrcFile.writerOptions(configuration);
    return options
        .setSchema(schema)
        .stripeSize(Math.min(options.getStripeSize(), memory))
        // PartitionWriters shares out the memory, also that of files which get no more rows.
        .memory(new MemoryManagerImpl(Long.MAX_VALUE))
        // Nothing is encrypted; this saves the search for a key server.
        .setKeyProvider(new InMemoryKeystore(new Random()))
        .useUTCTimestamp(true)
        .setProlepticGregorian(true);
  }

  /** The table's properties win over the session's, as in Hive. */
  private void configure(Settings session, Map<String, String> table) {
    for (OrcConf option : OrcConf.values()) {
      for (Map<String, String> source : List.of(session.values(), table)) {
        String value = source.get(option.getAttribute());
        if (value == null && option.getHiveConfName() != null) {
          value = source.get(option.getHiveConfName());
        }
        if (value != null) {
          configuration.set(option.getAttribute(), value.strip());
        }
      }
    }
    String compress = OrcConf.COMPRESS.getAttribute();
    CompressionKind codec =
        new Settings(Map.of(compress, configuration.get(compress, "SNAPPY")))
            .choice(compress, CompressionKind.SNAPPY);
    configuration.set(compress, codec.name());
    if (codec == CompressionKind.SNAPPY) {
      configuration.setIfUnset(OrcConf.BUFFER_SIZE.getAttribute(), "" + SNAPPY_BUFFER_BYTES);
    }
    // After every batch: the default of 5,000 rows is too late when rows are long.
    OrcConf.ROWS_BETWEEN_CHECKS.setLong(configuration, 0);
  }

  /** Finds now what orc-core would find only at the first row, or not at all. */
  private void validate() {
    OrcFile.WriterOptions options;
    try {
      options = options();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("an orc.* property has a bad value. " + e.getMessage(), e);
    }
    if (OrcConf.ENCRYPTION.getString(configuration) != null) {
      throw new IllegalArgumentException("Forager does not encrypt columns (orc.encrypt).");
    }
    if (options.getCompress() == CompressionKind.BROTLI) {
      throw new IllegalArgumentException("Hive cannot read orc.compress=BROTLI.");
    }
    if (options.getRowIndexStride() > 0 && options.getRowIndexStride() < 1000) {
      throw new IllegalArgumentException("orc.row.index.stride must be 0 or at least 1000.");
    }
    if (options.getBufferSize() <= 0 || options.getStripeSize() <= 0) {
      throw new IllegalArgumentException("orc.compress.size and orc.stripe.size must be over 0.");
    }
  }
}
