package dev.forager.sql.syntax;

import dev.forager.error.Position;
import dev.forager.plan.ddl.Ddl;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.jspecify.annotations.Nullable;

/** One statement of a script, with its variables filled in. */
public sealed interface Statement {
  Position position();

  /** {@code SET key=value}. The key of a variable keeps its prefix, such as {@code hivevar:}. */
  record Set(Position position, String key, String value) implements Statement {}

  /**
   * {@code SET key}, or with an empty key, a bare {@code SET}.
   *
   * @param variable the value, if the key names a variable that has one
   */
  record ShowSetting(Position position, String key, @Nullable String variable)
      implements Statement {}

  /** {@code ADD JAR}. */
  record AddJars(Position position, List<String> paths) implements Statement {}

  /** {@code ADD FILE}. */
  record AddFiles(Position position, List<String> paths) implements Statement {}

  /** {@code RESET}. Without keys it stands for all. */
  record Reset(Position position, List<String> keys) implements Statement {}

  /** {@code DELETE JAR} or {@code DELETE FILE}. Without paths it stands for all. */
  record DeleteResources(Position position, Ddl.Resource.Type type, List<String> paths)
      implements Statement {}

  /** {@code LIST JAR} or {@code LIST FILE}. */
  record ListResources(Position position, Ddl.Resource.Type type) implements Statement {}

  /** Anything that Hive's parser reads. */
  record Parsed(Position position, String text, ASTNode tree) implements Statement {}
}
