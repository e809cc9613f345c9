package dev.forager.source.codec;

import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Gives Parquet the stand-in for LZO, which it does not look for in a job's class loader. */
public final class ParquetLzo {
  private ParquetLzo() {}

  /** Parquet asks the thread's class loader for a codec once, and keeps it from then on. */
  public static void install(Configuration configuration) {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    CodecFactory codecs = new CodecFactory(configuration, 0);
    thread.setContextClassLoader(new LzoLoader(usual));
    try {
      codecs.getDecompressor(CompressionCodecName.LZO);
    } finally {
      thread.setContextClassLoader(usual);
      codecs.release();
    }
  }
}
