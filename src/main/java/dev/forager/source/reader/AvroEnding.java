package dev.forager.source.reader;

import dev.forager.source.file.InputFile;
import dev.forager.storage.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.mapred.FsInput;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** Avro's reader takes a file that is cut short for whole, so its ending is checked first. */
final class AvroEnding {
  private AvroEnding() {}

  /** A whole file ends with the marker that ends its header. */
  static void check(InputFile file, Configuration configuration) throws IOException {
    Path path = new Path(file.path());
    try (FSDataInputStream in = Storage.fileSystem(path, configuration).open(path);
        FsInput input = new FsInput(path, configuration);
        DataFileReader<Object> reader = new DataFileReader<>(input, new GenericDatumReader<>())) {
      if (!Arrays.equals(
          markerBefore(reader.previousSync(), in), markerBefore(file.length(), in))) {
        throw new EOFException("the file is cut short");
      }
    }
  }

  private static byte[] markerBefore(long position, FSDataInputStream in) throws IOException {
    byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
    in.readFully(position - marker.length, marker);
    return marker;
  }
}
