package dev.forager.function;

import com.maxmind.db.MaxMindDbConstructor;
import com.maxmind.db.MaxMindDbParameter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a database entry that {@link GeoIp} shows. The library skips the rest undecoded. It
 * fills these records by reflection, which is the only reason that they are public.
 */
public record GeoRecord(
    @MaxMindDbParameter(name = "country") @Nullable Country country,
    @MaxMindDbParameter(name = "subdivisions") @Nullable List<Place> regions,
    @MaxMindDbParameter(name = "city") @Nullable Place city,
    @MaxMindDbParameter(name = "location") @Nullable Location location,
    @MaxMindDbParameter(name = "autonomous_system_number") @Nullable Long asn,
    @MaxMindDbParameter(name = "traits") @Nullable Traits traits) {
  @MaxMindDbConstructor
  public GeoRecord {}

  /** A country, by its ISO 3166 code. */
  public record Country(@MaxMindDbParameter(name = "iso_code") @Nullable String code) {
    @MaxMindDbConstructor
    public Country {}
  }

  /** A region or a city. */
  public record Place(@MaxMindDbParameter(name = "names") @Nullable LocalizedNames names) {
    @MaxMindDbConstructor
    public Place {}
  }

  /** A place's names. */
  public record LocalizedNames(@MaxMindDbParameter(name = "en") @Nullable String english) {
    @MaxMindDbConstructor
    public LocalizedNames {}
  }

  /** A point, in degrees. */
  public record Location(
      @MaxMindDbParameter(name = "latitude") @Nullable Double latitude,
      @MaxMindDbParameter(name = "longitude") @Nullable Double longitude) {
    @MaxMindDbConstructor
    public Location {}
  }

  /** Where the databases that hold both places and networks keep the network. */
  public record Traits(@MaxMindDbParameter(name = "autonomous_system_number") @Nullable Long asn) {
    @MaxMindDbConstructor
    public Traits {}
  }

  /** The values of the function's struct. */
  List<@Nullable Object> fields() {
    return Arrays.asList(
        country == null ? null : country.code(),
        regions == null || regions.isEmpty() ? null : name(regions.get(0)),
        name(city),
        location == null ? null : location.latitude(),
        location == null ? null : location.longitude(),
        traits == null || asn != null ? asn : traits.asn());
  }

  private static @Nullable String name(@Nullable Place place) {
    return place == null || place.names() == null ? null : place.names().english();
  }
}
