package dev.forager.source.codec;

import io.airlift.compress.lzo.LzoCodec;

/** Parquet knows LZO only by the name of a GPL class, for which this loader gives a stand-in. */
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
