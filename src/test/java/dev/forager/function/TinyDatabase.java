package dev.forager.function;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes a MaxMind database that holds one network. */
final class TinyDatabase {
  private static final int DATA_SEPARATOR_BYTES = 16;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(bytes);

  private TinyDatabase() {}

  /** The network is the addresses that begin with these bytes. */
  static String write(Path file, int ipVersion, byte[] prefix, Map<String, ?> entry)
      throws IOException {
    TinyDatabase database = new TinyDatabase();
    int nodes = prefix.length * 8;
    // A node for each bit: one branch leads on, and the other to "not found".
    for (int node = 0; node < nodes; node++) {
      int onward = node < nodes - 1 ? node + 1 : nodes + DATA_SEPARATOR_BYTES;
      boolean one = (prefix[node / 8] >> (7 - node % 8) & 1) == 1;
      database.out.writeInt(one ? nodes : onward);
      database.out.writeInt(one ? onward : nodes);
    }
    database.out.write(new byte[DATA_SEPARATOR_BYTES]);
    database.value(entry);
    database.out.write("\u00ab\u00cd\u00efMaxMind.com".getBytes(ISO_8859_1));
    database.value(
        Map.of(
            "binary_format_major_version",
            (short) 2,
            "binary_format_minor_version",
            (short) 0,
            "build_epoch",
            BigInteger.ONE,
            "database_type",
            "Tiny",
            "description",
            Map.of(),
            "languages",
            List.of("en"),
            "ip_version",
            (short) ipVersion,
            "node_count",
            nodes,
            "record_size",
            (short) 32));
    return Files.write(file, database.bytes.toByteArray()).toString();
  }

  private void value(Object value) throws IOException {
    switch (value) {
      case String text -> {
        control(2, text.getBytes(UTF_8).length);
        out.write(text.getBytes(UTF_8));
      }
      case Double real -> {
        control(3, 8);
        out.writeDouble(real);
      }
      case Short small -> {
        control(5, 2);
        out.writeShort(small);
      }
      case Integer number -> {
        control(6, 4);
        out.writeInt(number);
      }
      case BigInteger large -> {
        control(9, 8);
        out.writeLong(large.longValue());
      }
      case List<?> list -> {
        control(11, list.size());
        for (Object element : list) {
          value(element);
        }
      }
      case Map<?, ?> map -> {
        control(7, map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          value(entry.getKey());
          value(entry.getValue());
        }
      }
      default -> throw new IllegalArgumentException("No type for " + value);
    }
  }

  /** Good for sizes under 29. A type over 7 goes into a second byte. */
  private void control(int type, int size) throws IOException {
    out.write(type <= 7 ? type << 5 | size : size);
    if (type > 7) {
      out.write(type - 7);
    }
  }
}
