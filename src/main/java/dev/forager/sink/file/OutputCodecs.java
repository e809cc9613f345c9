package dev.forager.sink.file;

import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.source.codec.LzoLoader;
import dev.forager.storage.SnappyLibrary;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;

/** Finds the codec that {@code hive.exec.compress.output} and its companions ask for. */
public final class OutputCodecs {
  public static final String CODEC = "mapreduce.output.fileoutputformat.compress.codec";
  public static final String LZOP = "com.hadoop.compression.lzo.LzopCodec";

  /** For codecs that need a native library or a jar that is not shipped. The bytes are the same. */
  private static final Map<String, String> STAND_INS =
      Map.of(
          "org.apache.hadoop.io.compress.Lz4Codec",
          "io.airlift.compress.lz4.Lz4Codec",
          "org.apache.hadoop.io.compress.ZStandardCodec",
          NativeZstd.class.getName(),
          "org.apache.hadoop.io.compress.LzoCodec",
          "io.airlift.compress.lzo.LzoCodec",
          LzoLoader.GPL_CODEC,
          "io.airlift.compress.lzo.LzoCodec",
          LZOP,
          "io.airlift.compress.lzo.LzopCodec");

  private OutputCodecs() {}

  /** The codec's class name, if output is to be compressed. */
  public static Optional<String> requested(Settings settings) {
    if (!settings.flag(Setting.COMPRESS_OUTPUT)) {
      return Optional.empty();
    }
    // The old name comes first: scripts use it, while site files hold a default under the new one.
    return Optional.of(
        settings
            .text("mapred.output.compression.codec")
            .or(() -> settings.text(CODEC))
            .orElse("org.apache.hadoop.io.compress.DefaultCodec")
            .strip());
  }

  /** The class to use in place of a codec's, in a file that does not record the class's name. */
  public static String standIn(String className) {
    return STAND_INS.getOrDefault(className, className);
  }

  /** The codec, tried out, since one that lacks its library fails only when it is used. */
  public static CompressionCodec create(String className, Configuration configuration) {
    SnappyLibrary.load();
    CompressionCodec codec = WriterClasses.create(className, CompressionCodec.class, configuration);
    try (OutputStream trial = codec.createOutputStream(OutputStream.nullOutputStream())) {
      trial.write(0);
    } catch (IOException | RuntimeException | LinkageError e) {
      throw new IllegalArgumentException(
          className + " does not work here (" + e + "). SnappyCodec and GzipCodec do.", e);
    }
    return codec;
  }
}
