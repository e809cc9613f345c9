package dev.forager.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeoIpTest {
  private static final Map<String, ?> CITY =
      Map.of(
          "country", Map.of("iso_code", "SE", "geoname_id", 1),
          "subdivisions", List.of(place("Skåne"), place("Lund")),
          "city", place("Malmö"),
          "location", Map.of("latitude", 55.5, "longitude", 13.0, "time_zone", "CET"),
          "traits", Map.of("autonomous_system_number", 64500));

  @TempDir Path folder;

  @Test
  void givesThePlaceOfAnAddressInAnyOfItsSpellings() throws Exception {
    UdfCalls geoip = geoip(6, "00".repeat(12) + "c00002", CITY);
    for (String address : List.of("192.0.2.7", " 192.0.2.7:443", "::ffff:192.0.2.255")) {
      assertThat(geoip.of(address))
          .isEqualTo(
              "{'country':'SE','region':'Skåne','city':'Malmö',"
                  + "'latitude':55.5,'longitude':13.0,'asn':64500}");
    }
    for (String other : new String[] {"192.0.3.7", "2001:db8::1", "-", "", null}) {
      assertThat(geoip.of(other)).isNull();
    }
  }

  @Test
  void fieldsThatTheDatabaseLacksAreNull() throws Exception {
    UdfCalls geoip = geoip(6, "20010db8", Map.of("autonomous_system_number", (int) 4_200_000_000L));
    assertThat(geoip.of("[2001:db8::1]:80"))
        .isEqualTo(
            "{'country':null,'region':null,'city':null,"
                + "'latitude':null,'longitude':null,'asn':4200000000}");
  }

  @Test
  void hostNameIsNotLookedUp() throws Exception {
    UdfCalls geoip = geoip(4, "7f", CITY);
    assertThat(geoip.of("127.0.0.1")).contains("SE");
    assertThat(geoip.of("localhost")).isNull();
  }

  @Test
  void ipv6AddressIsNotFoundInAnIpv4Database() throws Exception {
    UdfCalls geoip = geoip(4, "2001", CITY);
    assertThat(geoip.of("32.1.0.0")).contains("SE");
    assertThat(geoip.of("2001:db8::1")).isNull();
  }

  @Test
  void missingOrWrongFileIsRefusedBeforeAnyRow() throws IOException {
    assertThatThrownBy(() -> new UdfCalls(new GeoIp(), "absent.mmdb"))
        .hasMessageContainingAll("absent.mmdb", "ADD FILE");
    for (String content : List.of("", "not a database")) {
      Path file = Files.writeString(folder.resolve("a.mmdb"), content);
      assertThatThrownBy(() -> new UdfCalls(new GeoIp(), "file://" + file))
          .hasMessageContaining("no readable MaxMind database");
    }
  }

  @Test
  void databaseOfAnotherLayoutIsAnErrorAndNotNulls() throws Exception {
    UdfCalls geoip = geoip(4, "c0", Map.of("country", "SE"));
    assertThatThrownBy(() -> geoip.of("192.0.2.7")).hasMessageContaining("not laid out like");
  }

  private UdfCalls geoip(int ipVersion, String prefix, Map<String, ?> entry)
      throws IOException, HiveException {
    byte[] bytes = HexFormat.of().parseHex(prefix);
    return new UdfCalls(
        new GeoIp(), TinyDatabase.write(folder.resolve("tiny.mmdb"), ipVersion, bytes, entry));
  }

  private static Map<String, ?> place(String name) {
    return Map.of("names", Map.of("de", "anders", "en", name));
  }
}
