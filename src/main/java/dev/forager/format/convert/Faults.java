package dev.forager.format.convert;

import dev.forager.format.Fault;
import dev.forager.format.TableCharset;

/** Words the faults of one column, which its parser makes once. */
public record Faults(String column, String type) {
  public static final String CHARSET_REMEDY =
      "name the file's charset, as in TBLPROPERTIES ('" + TableCharset.PROPERTY + "'='GBK')";

  /** What a parser that takes only plain lines says of another. Users never see it. */
  public static final Fault NOT_PLAIN = new Fault("not a plain line", "");

  public Fault of(String reason, String remedy) {
    return new Fault("column " + column + ": " + reason, remedy);
  }

  /** The value is not of the column's type. */
  Fault invalid(String remedy) {
    return of((type.matches("[aeiou].*") ? "not an " : "not a ") + type, remedy);
  }

  Fault invalid() {
    return invalid("declare " + column + " with a type that fits, such as string");
  }

  Fault outOfRange() {
    return of("out of range for " + type, "declare " + column + " with a wider type");
  }

  public Fault nullKey() {
    return of("a map key is NULL", "declare the keys of " + column + " as strings");
  }

  Fault encoding() {
    return of("invalid bytes for the charset", CHARSET_REMEDY);
  }
}
