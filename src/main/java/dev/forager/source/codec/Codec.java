package dev.forager.source.codec;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.forager.storage.SnappyLibrary;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.snappy.SnappyFramedInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.hadoop.io.compress.DecompressorStream;
import org.apache.hadoop.io.compress.zlib.BuiltInZlibInflater;
import org.jspecify.annotations.Nullable;

/** The kinds of compressed file, known by their extensions. */
public enum Codec {
  GZIP(10, "1f8b08", ".gz", ".gzip"),
  BZIP2(80, "425a68..314159265359", ".bz2"),
  ZSTD(10, "28b52ffd", ".zst", ".zstd"),
  SNAPPY(5, "ff060000734e61507059", ".snappy", ".sz"),
  LZ4(5, "04224d18", ".lz4"),
  LZO(5, "894c5a4f000d0a1a0a", ".lzo"),
  LZO_BLOCKS(5, null, ".lzo_deflate"),
  DEFLATE(10, null, ".deflate");

  private static final int SIGNATURE_BYTES = 10;
  private static final int DEFLATE_BUFFER_BYTES = 16 << 10;

  private final int weight;
  private final @Nullable Pattern signature;
  private final String extension;
  private final String otherExtension;

  Codec(int weight, @Nullable String signature, String extension) {
    this(weight, signature, extension, extension);
  }

  Codec(int weight, @Nullable String signature, String extension, String otherExtension) {
    this.weight = weight;
    this.signature = signature == null ? null : Pattern.compile(signature);
    this.extension = extension;
    this.otherExtension = otherExtension;
  }

  public static @Nullable Codec of(String path) {
    String ending = path.substring(Math.max(0, path.lastIndexOf('.')));
    for (Codec codec : values()) {
      if (ending.equalsIgnoreCase(codec.extension)
          || ending.equalsIgnoreCase(codec.otherExtension)) {
        return codec;
      }
    }
    return null;
  }

  /** The first bytes in hex, to compare with the signatures of file formats. */
  public static String signatureOf(byte[] head) {
    return HexFormat.of().formatHex(head, 0, Math.min(head.length, SIGNATURE_BYTES));
  }

  public boolean hasSignature(String found) {
    return signature != null && signature.matcher(found).lookingAt();
  }

  /** The work of a stored byte against that of a plain one: its usual ratio times its slowness. */
  public int weight() {
    return weight;
  }

  public String extension() {
    return extension;
  }

  /**
   * Snappy and LZ4 files come in two framings under one extension; only the tools' has a signature.
   * The JDK's gzip stream is not used because it ignores a second member that is cut short.
   */
  public InputStream open(BufferedInputStream in) throws IOException {
    in.mark(SIGNATURE_BYTES);
    boolean signed = hasSignature(signatureOf(in.readNBytes(SIGNATURE_BYTES)));
    in.reset();
    return switch (this) {
      case GZIP -> new PaddedMembers(in, GzipCompressorInputStream::new);
      case BZIP2 -> new PaddedMembers(in, BZip2CompressorInputStream::new);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE);
      case SNAPPY -> signed ? snappyFrames(in) : new HadoopBlocks(in, new SnappyDecompressor());
      case LZ4 -> signed ? new Lz4Frames(in) : new HadoopBlocks(in, new Lz4Decompressor());
      case LZO -> new LzopBlocks(in);
      case LZO_BLOCKS -> new HadoopBlocks(in, new LzoDecompressor());
      case DEFLATE -> new DecompressorStream(in, new BuiltInZlibInflater(), DEFLATE_BUFFER_BYTES);
    };
  }

  private static InputStream snappyFrames(InputStream in) throws IOException {
    SnappyLibrary.load();
    return new SnappyFramedInputStream(in);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
