package dev.forager.runners;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** Where the programs are that the server tests start. */
public final class Homes {
  private Homes() {}

  /** A JDK 17. Flink, Spark and Hive's own servers are older than the JDK of the tests. */
  public static Path clusterJava() {
    return named("CLUSTER_JAVA_HOME");
  }

  static Path flink() {
    return named("FLINK_HOME");
  }

  public static Path spark() {
    return named("SPARK_HOME");
  }

  private static Path named(String variable) {
    assertThat(System.getenv(variable)).as("%s, which .ci/run sets", variable).isNotNull();
    return Path.of(System.getenv(variable));
  }
}
