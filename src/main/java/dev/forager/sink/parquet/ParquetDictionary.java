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
    } catch (IllegalAccessException | RuntimeException | LinkageError e) {
      // Parquet has changed, or parquet.validation wraps the consumer. Its own tables then stay.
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
