package dev.forager.function;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaBooleanObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.forager.exec.memory.MemoryPool;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.jspecify.annotations.Nullable;
import ua_parser.Client;
import ua_parser.Parser;

/** {@code user_agent(text)}: the browser, system and device that a User-Agent header names. */
public final class UserAgent extends TextUdf {
  /** Real headers are shorter, and the rules take time that grows faster than the length. */
  private static final int MAX_LENGTH = 512;

  /** Compiling the rules takes a third of a second, so it waits for the first row. */
  private static final Supplier<Parser> RULES = Suppliers.memoize(Parser::new);

  public UserAgent() {
    super("user_agent(text)", 1, 1);
  }

  @Override
  Call prepare(String option) {
    // A new header costs a millisecond, so this keeps far more than a query's own memory of
    // results does, at about a kilobyte an entry.
    long entries = MemoryPool.forOneCore(MemoryPool.Use.CACHES).capacity() / 1024;
    LoadingCache<String, List<@Nullable Object>> seen =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(Math.min(entries, 200_000))
            .build(CacheLoader.from(UserAgent::describe));
    return new Call(
        ObjectInspectorFactory.getStandardStructObjectInspector(
            List.of("browser", "browser_version", "os", "device", "is_bot"),
            List.of(
                javaStringObjectInspector,
                javaStringObjectInspector,
                javaStringObjectInspector,
                javaStringObjectInspector,
                javaBooleanObjectInspector)),
        text -> {
          String header = text.toString().strip();
          return header.isEmpty() || header.equals("-")
              ? null
              : seen.getUnchecked(header.substring(0, Math.min(header.length(), MAX_LENGTH)));
        });
  }

  private static List<@Nullable Object> describe(String header) {
    Client client = RULES.get().parse(header);
    String version =
        Stream.of(client.userAgent.major, client.userAgent.minor, client.userAgent.patch)
            .takeWhile(part -> !Strings.isNullOrEmpty(part))
            .collect(Collectors.joining("."));
    boolean bot = "Spider".equals(client.device.family);
    return Arrays.asList(
        known(client.userAgent.family),
        Strings.emptyToNull(version),
        known(client.os.family),
        bot ? null : known(client.device.family),
        bot);
  }

  private static @Nullable String known(String family) {
    return "Other".equals(family) ? null : family;
  }
}
