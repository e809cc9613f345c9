package dev.forager.source.codec;

import io.airlift.compress.lzo.LzoCodec;

/** Parquet and SequenceFile know LZO by the name of a GPL class, for which this is a stand-in. */
public final class LzoLoader extends ClassLoader {
  public static final String GPL_CODEC = "com.hadoop.compression.lzo.LzoCodec";

  public LzoLoader(ClassLoader parent) {
    super(parent);
  }

  @Override
  public Class<?> loadClass(String name) throws ClassNotFoundException {
    return name.equals(GPL_CODEC) ? LzoCodec.class : super.loadClass(name);
  }
}
