package dev.forager.format;

import dev.forager.plan.Settings;
import java.nio.charset.Charset;

/** The charset that a table's files are in. Lines reach a parser as UTF-8 all the same. */
public final class TableCharset {
  public static final String PROPERTY = "serialization.encoding";

  private TableCharset() {}

  public static Charset of(Settings properties) {
    try {
      return Charset.forName(properties.text(PROPERTY).orElse("UTF-8").strip());
    } catch (IllegalArgumentException e) {
      throw properties.invalid(PROPERTY, "a charset that Java knows, such as GBK");
    }
  }
}
