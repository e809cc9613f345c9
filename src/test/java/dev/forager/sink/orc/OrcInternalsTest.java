package dev.forager.sink.orc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.WriterImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A load goes on without our faster parts if orc-core changes, so only these tests would tell. */
class OrcInternalsTest {
  private final Configuration configuration = new Configuration(false);

  @TempDir Path folder;

  @Test
  void ourPartsAreInPlaceAtAnyDepth() throws Exception {
    try (WriterImpl writer =
        writer("struct<n:bigint,s:string,m:map<string,array<struct<i:int>>>>")) {
      assertThat(OrcInternals.replaceParts(writer)).hasSize(3);

      Object[] columns = (Object[]) read(writer, "treeWriter", "childrenWriters");
      Object[] innermost =
          (Object[]) read(columns[2], "valueWriter", "childWriter", "childrenWriters");
      assertThat(read(columns[0], "writer")).isInstanceOf(OrcIntegers.class);
      assertThat(read(columns[1], "dictionary")).isInstanceOf(OrcDictionary.class);
      assertThat(read(columns[2], "keyWriter", "dictionary")).isInstanceOf(OrcDictionary.class);
      assertThat(read(innermost[0], "writer")).isInstanceOf(OrcIntegers.class);
    }
  }

  @Test
  void writerOfAnotherShapeKeepsItsOwnPartsAndWorks() throws IOException {
    try (WriterImpl writer = writer("bigint")) {
      assertThat(OrcInternals.replaceParts(writer)).isEmpty();
      VectorizedRowBatch batch = writer.getSchema().createRowBatch();
      batch.size = 3;
      writer.addRowBatch(batch);
    }

    try (Reader reader = OrcFile.createReader(file(), OrcFile.readerOptions(configuration))) {
      assertThat(reader.getNumberOfRows()).isEqualTo(3);
    }
  }

  private WriterImpl writer(String schema) throws IOException {
    return (WriterImpl)
        OrcFile.createWriter(
            file(),
            OrcFile.writerOptions(configuration).setSchema(TypeDescription.fromString(schema)));
  }

  private org.apache.hadoop.fs.Path file() {
    return new org.apache.hadoop.fs.Path(folder.resolve("a.orc").toUri());
  }

  private static Object read(Object owner, String... fields) throws IllegalAccessException {
    Object value = owner;
    for (String field : fields) {
      value = FieldUtils.readField(value, field, true);
    }
    return value;
  }
}
