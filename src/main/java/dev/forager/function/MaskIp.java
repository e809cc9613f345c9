package dev.forager.function;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * {@code mask_ip(ip)}: the address's /24 or, for IPv6, its /48 network. Text that is no address
 * gives NULL, so nothing passes through unmasked.
 */
public final class MaskIp extends TextUdf {
  public MaskIp() {
    super("mask_ip(ip)", 1, 1);
  }

  @Override
  Call prepare(String option) {
    return new Call(PrimitiveObjectInspectorFactory.javaStringObjectInspector, MaskIp::mask);
  }

  private static @Nullable String mask(Text text) throws HiveException {
    InetAddress address = Addresses.parse(text.toString());
    if (address == null) {
      return null;
    }
    byte[] bytes = address.getAddress();
    Arrays.fill(bytes, bytes.length == 4 ? 3 : 6, bytes.length, (byte) 0);
    try {
      return InetAddresses.toAddrString(InetAddress.getByAddress(bytes));
    } catch (UnknownHostException wrongLength) {
      throw new HiveException(wrongLength);
    }
  }
}
