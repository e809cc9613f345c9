package dev.forager.sink.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.format.TableCharset;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Settings;
import dev.forager.sink.file.RowEncoder;
import dev.forager.vector.RowSelection;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Puts UTF-8 records into the table's charset. Where Hive writes a question mark, it refuses. */
final class TranscodingEncoder implements RowEncoder {

  private final RowEncoder utf8;
  private final Charset charset;
  private final Text record = new Text();

  private TranscodingEncoder(RowEncoder utf8, Charset charset) {
    this.utf8 = utf8;
    this.charset = charset;
  }

  static RowEncoder around(RowEncoder utf8, Charset charset) {
    return charset.equals(UTF_8) ? utf8 : new TranscodingEncoder(utf8, charset);
  }

  static Charset charset(TableFormat format) {
    Charset charset = format.charset();
    // Hive finds line ends before it decodes, so it could not read UTF-16 or EBCDIC back.
    String ascii = "a,\\\n";
    if (!charset.canEncode() || !Arrays.equals(ascii.getBytes(charset), ascii.getBytes(US_ASCII))) {
      throw new Settings(format.table().properties())
          .invalid(TableCharset.PROPERTY, "a charset that extends ASCII for a table to be written");
    }
    return charset;
  }

  @Override
  public Class<? extends Writable> recordClass() {
    return Text.class;
  }

  @Override
  public Writable encode(RowSelection rows, int position) throws IOException, Unwritable {
    Text line = (Text) utf8.encode(rows, position);
    if (ByteSearch.isAscii(line.getBytes(), 0, line.getLength())) {
      return line;
    }
    String text = new String(line.getBytes(), 0, line.getLength(), UTF_8);
    byte[] encoded = text.getBytes(charset);
    if (!ByteSearch.isUtf8(line.getBytes(), 0, line.getLength())
        || !new String(encoded, charset).equals(text)) {
      throw new Unwritable("a value has a character that the target's " + charset + " lacks");
    }
    record.set(encoded);
    return record;
  }
}
