package dev.forager.runners;

import dev.forager.runners.Processes.Started;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A standalone master and worker, with their tables on the local disk. */
class SparkIT extends ClusterContract {
  private final Path spark = Homes.spark();

  private String master;
  private Started worker;

  @Override
  void startCluster() throws IOException {
    String port = String.valueOf(Processes.freePort());
    String daemon = spark + "/bin/spark-class";
    master = "spark://127.0.0.1:" + port;
    office
        .processes
        .start(
            environment(),
            List.of(daemon, "org.apache.spark.deploy.master.Master", "-h", "127.0.0.1", "-p", port))
        .awaitLog("New state: ALIVE");
    worker =
        office.processes.start(
            environment(),
            List.of(
                daemon,
                "org.apache.spark.deploy.worker.Worker",
                "--host",
                "127.0.0.1",
                "--cores",
                String.valueOf(SLOTS),
                "--work-dir",
                office.root + "/logs/work",
                master));
    office.keepTablesIn(office.root + "/tables");
    worker.awaitLog("Successfully registered with master");
  }

  @Override
  List<String> launcher() {
    return List.of("runners/spark/run", "--master", master, "--conf", "spark.ui.enabled=false");
  }

  @Override
  Map<String, String> environment() {
    return Map.of(
        "JAVA_HOME",
        Homes.clusterJava().toString(),
        "SPARK_LOCAL_IP",
        "127.0.0.1",
        "SPARK_SCALA_VERSION",
        "2.12");
  }

  /** The process that runs tasks is an executor, and Spark starts another. */
  @Override
  void superviseWorker() {}

  /** Spark's start script may leave the worker a dead shell for a child. That has no command. */
  @Override
  boolean hasGivenJobUp() {
    return worker.process().children().allMatch(child -> child.info().command().isEmpty());
  }
}
