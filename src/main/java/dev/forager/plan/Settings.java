package dev.forager.plan;

import dev.forager.error.UsageException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Named values from {@code SET}, site files or table properties, with checked conversions. */
public record Settings(Map<String, String> values) implements Serializable {
  public static final Settings NONE = new Settings(Map.of());

  public Settings {
    values = Map.copyOf(values);
  }

  public Settings with(String key, String value) {
    return new Settings(Map.of(key, value)).over(values);
  }

  /** These settings, with {@code defaults} for the keys that they lack. */
  public Settings over(Map<String, String> defaults) {
    Map<String, String> merged = new HashMap<>(defaults);
    merged.putAll(values);
    return new Settings(merged);
  }

  public Settings with(Setting setting, String value) {
    return with(setting.key(), value);
  }

  /** The value, or else the registry's default. */
  public Optional<String> text(Setting setting) {
    return text(setting.key()).or(setting::fallback);
  }

  public Optional<String> text(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public boolean flag(Setting setting) {
    return flag(setting.key(), Boolean.parseBoolean(setting.fallback().orElseThrow()));
  }

  public boolean flag(String key, boolean fallback) {
    String value = text(key).orElse(Boolean.toString(fallback)).strip();
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw invalid(key, "true or false");
    }
    return Boolean.parseBoolean(value);
  }

  public long number(Setting setting) {
    return number(setting.key(), Long.parseLong(setting.fallback().orElseThrow()));
  }

  public long number(String key, long fallback) {
    try {
      return text(key).map(value -> Long.parseLong(value.strip())).orElse(fallback);
    } catch (NumberFormatException e) {
      throw invalid(key, "a whole number");
    }
  }

  public <E extends Enum<E>> E choice(Setting setting, Class<E> type) {
    return choice(
        setting.key(),
        Enum.valueOf(type, setting.fallback().orElseThrow().toUpperCase(Locale.ROOT)));
  }

  /** The constant whose name is the value, in any case. */
  public <E extends Enum<E>> E choice(String key, E fallback) {
    E[] choices = fallback.getDeclaringClass().getEnumConstants();
    String value = text(key).orElse(fallback.name()).strip();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw invalid(
        key,
        Arrays.stream(choices)
            .map(choice -> choice.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(", ", "one of ", "")));
  }

  public ZoneId timeZone() {
    String zone = text(Setting.TIME_ZONE).orElseThrow().strip();
    try {
      return zone.equalsIgnoreCase("LOCAL") ? ZoneId.systemDefault() : ZoneId.of(zone);
    } catch (DateTimeException e) {
      throw invalid(Setting.TIME_ZONE, "a zone such as Asia/Shanghai or +08:00");
    }
  }

  public UsageException invalid(Setting setting, String expected) {
    return invalid(setting.key(), expected);
  }

  /** The error for a value that is not what its key takes. */
  public UsageException invalid(String key, String expected) {
    return new UsageException(
        "Cannot use " + key + "=" + values.get(key) + ": it must be " + expected + ".");
  }

  /** Leaves the values out, because site files hold passwords. */
  @Override
  public String toString() {
    return "Settings[" + values.size() + " values]";
  }
}
