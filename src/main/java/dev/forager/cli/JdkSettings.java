package dev.forager.cli;

import com.google.errorprone.annotations.FormatMethod;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Makes Forager's own JVM treat Hive's functions as the JDKs do that Hive runs on. */
final class JdkSettings {
  /** JDK 17's limits. Those of JDK 25 stop {@code xpath} at a depth of 100, or at 100 KB. */
  private static final Map<String, String> XML_LIMITS =
      Map.of(
          "jdk.xml.elementAttributeLimit", "10000",
          "jdk.xml.entityExpansionLimit", "64000",
          "jdk.xml.entityReplacementLimit", "3000000",
          "jdk.xml.maxElementDepth", "0",
          "jdk.xml.maxGeneralEntitySizeLimit", "0",
          "jdk.xml.maxParameterEntitySizeLimit", "1000000",
          "jdk.xml.totalEntitySizeLimit", "50000000");

  private JdkSettings() {}

  static void apply() {
    XML_LIMITS.forEach(System.getProperties()::putIfAbsent);
    // The JDK says this at each look-up of a zone such as PST, which Hive makes for each row.
    System.setErr(
        new PrintStream(System.err, true, StandardCharsets.UTF_8) {
          @Override
          @FormatMethod
          public PrintStream format(String text, Object... values) {
            return text.startsWith("WARNING: Use of the three-letter time zone ID")
                ? this
                : super.format(text, values);
          }
        });
  }
}
