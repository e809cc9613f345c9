package dev.forager.function;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaDoubleObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaLongObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;

import com.maxmind.db.CHMCache;
import com.maxmind.db.DeserializationException;
import com.maxmind.db.Reader;
import dev.forager.error.Printable;
import java.io.File;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/**
 * {@code geoip(ip, 'file.mmdb')}: where an address is, by a database in MaxMind's layout. The file
 * is mapped into memory, so all tasks of a machine share it and it takes no heap.
 */
public final class GeoIp extends TextUdf {
  public GeoIp() {
    super("geoip(ip, 'file.mmdb')", 2, 2);
  }

  @Override
  Call prepare(String path) throws UDFArgumentException {
    Reader database = open(path);
    return new Call(
        ObjectInspectorFactory.getStandardStructObjectInspector(
            List.of("country", "region", "city", "latitude", "longitude", "asn"),
            List.of(
                javaStringObjectInspector,
                javaStringObjectInspector,
                javaStringObjectInspector,
                javaDoubleObjectInspector,
                javaDoubleObjectInspector,
                javaLongObjectInspector)),
        text -> locate(database, path, Addresses.parse(text.toString())));
  }

  /** The reader holds no open file, only the mapping, so it needs no closing. */
  private static Reader open(String path) throws UDFArgumentException {
    File file = new File(path.replaceFirst("^file:(//)?", ""));
    if (!file.isFile()) {
      throw new UDFArgumentException(
          "there is no local file " + Printable.of(path) + ". Name the database in ADD FILE.");
    }
    try {
      return new Reader(file, new CHMCache());
    } catch (IOException | RuntimeException e) {
      throw new UDFArgumentException(
          "%s is no readable MaxMind database (%s). Unpack it if it is an archive."
              .formatted(Printable.of(path), e.getMessage()));
    }
  }

  private static @Nullable Object locate(
      Reader database, String path, @Nullable InetAddress address) throws HiveException {
    // The library would take an IPv6 address's first four bytes for an IPv4 address.
    if (address == null
        || (address instanceof Inet6Address && database.getMetadata().ipVersion() == 4)) {
      return null;
    }
    try {
      GeoRecord found = database.get(address, GeoRecord.class);
      return found == null ? null : found.fields();
    } catch (IOException | DeserializationException | ClassCastException e) {
      throw new HiveException(
          "%s is damaged, or not laid out like MaxMind's City, Country and ASN databases: %s"
              .formatted(Printable.of(path), e.getMessage()));
    }
  }
}
