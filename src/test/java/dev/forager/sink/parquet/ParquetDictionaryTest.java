package dev.forager.sink.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.fallback.FallbackValuesWriter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A load goes on without our dictionary if Parquet changes, so only this test would tell. */
class ParquetDictionaryTest {
  @ParameterizedTest
  @EnumSource
  void takesThePlaceOfParquetsOwn(ParquetProperties.WriterVersion version) throws Exception {
    MessageType schema = MessageTypeParser.parseMessageType("message m { optional binary s; }");
    // No page is written, so the columns need no place for them.
    ColumnWriteStore store =
        ParquetProperties.builder()
            .withWriterVersion(version)
            .build()
            .newColumnWriteStore(schema, column -> null);

    ParquetDictionary.install(new ColumnIOFactory().getColumnIO(schema).getRecordWriter(store));

    Object column = store.getColumnWriter(schema.getColumns().get(0));
    var values = (FallbackValuesWriter<?, ?>) FieldUtils.readField(column, "dataColumn", true);
    assertThat(values.initialWriter).isInstanceOf(ParquetDictionary.class);
  }
}
