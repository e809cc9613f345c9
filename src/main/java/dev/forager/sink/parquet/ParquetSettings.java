package dev.forager.sink.parquet;

import dev.forager.plan.Settings;
import dev.forager.source.codec.ParquetLzo;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.mapred.JobConf;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Fits Parquet's row groups into the memory at hand, and makes sure that its codec works. */
public final class ParquetSettings {
  private ParquetSettings() {}

  /** Returns the memory that one open file then needs. */
  public static long apply(JobConf job, Properties table, long memory) {
    // A row group is held whole, and its pages and dictionaries take about as much again.
    long wanted = job.getLong(ParquetOutputFormat.BLOCK_SIZE, ParquetWriter.DEFAULT_BLOCK_SIZE);
    long rowGroup = Math.min(Math.min(wanted, memory / 2), Integer.MAX_VALUE);
    table.setProperty(ParquetOutputFormat.BLOCK_SIZE, Long.toString(rowGroup));

    String key = ParquetOutputFormat.COMPRESSION;
    CompressionCodecName codec =
        new Settings(Map.of(key, job.get(key, "uncompressed")))
            .choice(key, CompressionCodecName.UNCOMPRESSED);
    table.setProperty(key, codec.name());
    if (codec == CompressionCodecName.LZO) {
      ParquetLzo.install(job);
    }
    CodecFactory codecs = new CodecFactory(job, 1024);
    try {
      codecs.getCompressor(codec).compress(BytesInput.fromInt(0));
    } catch (IOException | RuntimeException | LinkageError e) {
      throw new IllegalArgumentException(
          key + "=" + codec + " does not work here (" + e + "). SNAPPY, GZIP and ZSTD do.", e);
    } finally {
      codecs.release();
    }
    return Math.max(2 * rowGroup, 16 << 20);
  }
}
