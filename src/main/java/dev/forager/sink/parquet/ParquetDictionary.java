package dev.forager.sink.parquet;

import dev.forager.bytes.ByteTable;
import java.nio.ByteBuffer;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter.PlainBinaryDictionaryValuesWriter;
import org.apache.parquet.column.values.fallback.FallbackValuesWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;

/**
 * Parquet's dictionary of texts, which finds known values in a {@link ByteTable}. Its own table
 * hashes and compares a byte at a time, and takes a quarter of a load.
 */
final class ParquetDictionary extends PlainBinaryDictionaryValuesWriter {
  private ByteTable known = new ByteTable();

  private ParquetDictionary(PlainBinaryDictionaryValuesWriter plain) throws IllegalAccessException {
    super(
        (Integer) FieldUtils.readField(plain, "maxDictionaryByteSize", true),
        plain.getEncoding(),
        (Encoding) FieldUtils.readField(plain, "encodingForDictionaryPage", true),
        HeapByteBufferAllocator.getInstance());
  }

  /**
   * Replaces the dictionaries of a row group that has no rows yet, for which there is no option.
   */
  static void install(RecordConsumer rowGroup) {
    try {
      // With parquet.validation, the consumer is a wrapper.
      if (FieldUtils.getField(rowGroup.getClass(), "columnWriters", true) == null) {
        return;
      }
      for (Object column : (Object[]) FieldUtils.readField(rowGroup, "columnWriters", true)) {
        if (FieldUtils.readField(column, "dataColumn", true)
                instanceof FallbackValuesWriter<?, ?> values
            && values.initialWriter.getClass() == PlainBinaryDictionaryValuesWriter.class) {
          var dictionary =
              new ParquetDictionary((PlainBinaryDictionaryValuesWriter) values.initialWriter);
          FieldUtils.writeField(
              column,
              "dataColumn",
              FallbackValuesWriter.of(dictionary, values.fallBackWriter),
              true);
        }
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError(
          "The class path holds a Parquet version that Forager does not know", e);
    }
  }

  /** Both tables number values in the order first seen. */
  @Override
  public void writeBytes(Binary value) {
    ByteBuffer bytes = value.toByteBuffer();
    int size = known.size();
    int id = known.add(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    if (id == size) {
      super.writeBytes(value);
    } else {
      encodedValues.add(id);
    }
  }

  @Override
  protected void clearDictionaryContent() {
    super.clearDictionaryContent();
    known = new ByteTable();
  }
}
