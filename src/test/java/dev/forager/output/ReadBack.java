package dev.forager.output;

import dev.forager.plan.StagedFile;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;

/** Reads staged files with the libraries' own readers, and gives their rows as they print. */
final class ReadBack {
  private ReadBack() {}

  static Path local(StagedFile file) {
    return Path.of(file.path().substring("file:".length()));
  }

  static Reader orcReader(Load load, StagedFile file) throws IOException {
    return OrcFile.createReader(
        new org.apache.hadoop.fs.Path(file.path()),
        OrcFile.readerOptions(load.configuration())
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }

  static List<List<String>> orc(Load load, List<StagedFile> files) throws IOException {
    List<List<String>> result = new ArrayList<>();
    VectorizedRowBatch batch = Vectors.batch(load.columns);
    for (StagedFile file : files) {
      try (Reader reader = orcReader(load, file);
          RecordReader rows = reader.rows()) {
        while (rows.nextBatch(batch)) {
          result.addAll(Load.cells(load.columns, batch));
        }
      }
    }
    return result;
  }
}
