package dev.forager.runners;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.runners.Processes.Started;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A standalone session cluster, with its tables on HDFS. */
class FlinkIT extends ClusterContract {
  /** With more, a task manager of the default size has no room for the classes of two jobs. */
  private static final int MOST_LOADERS_LEFT = 1;

  private static final Pattern OUR_CODE =
      Pattern.compile("\\bat (dev\\.forager|org\\.apache\\.(hadoop|hive|beam))\\.");
  private static final Pattern LOADERS =
      Pattern.compile("(\\d+) +\\d+ +org\\.apache\\.flink\\.util\\.ChildFirstClassLoader\n");

  private final Path flink = Homes.flink();

  private MiniDFSCluster hdfs;
  private Started jobManager;
  private Started taskManager;

  @Override
  void startCluster() throws IOException {
    Path conf = office.root.resolve("conf");
    FileUtils.copyDirectory(flink.resolve("conf").toFile(), conf.toFile());
    String opens =
        Files.readString(conf.resolve("config.yaml"))
            .replaceFirst("(?s).*?all: (--add[^\n]*).*", "$1");
    Files.writeString(
        conf.resolve("config.yaml"),
        """
        env.java.opts.all: %s -XX:SoftRefLRUPolicyMSPerMB=0
        jobmanager.bind-host: localhost
        jobmanager.rpc.address: localhost
        jobmanager.rpc.port: %d
        jobmanager.memory.process.size: 1600m
        taskmanager.bind-host: localhost
        taskmanager.host: localhost
        taskmanager.memory.process.size: 1728m
        taskmanager.numberOfTaskSlots: %d
        rest.address: localhost
        rest.bind-address: localhost
        rest.port: %d
        heartbeat.interval: 2s
        restart-strategy.type: fixed-delay
        restart-strategy.fixed-delay.attempts: 2
        io.tmp.dirs: %s
        """
            .formatted(
                opens,
                Processes.freePort(),
                SLOTS,
                Processes.freePort(),
                office.root.resolve("tmp")));
    jobManager = daemon("jobmanager.sh");
    taskManager = daemon("taskmanager.sh");
    hdfs =
        new MiniDFSCluster.Builder(new Configuration(), office.root.resolve("hdfs").toFile())
            .build();
    hdfs.waitActive();
    office.keepTablesIn(hdfs.getURI().toString());
    taskManager.awaitLog("Successful registration at resource manager");
  }

  @AfterAll
  void stopHdfs() {
    hdfs.shutdown();
  }

  private Started daemon(String script) {
    try {
      return office.processes.start(
          environment(), List.of(flink + "/bin/" + script, "start-foreground"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  List<String> launcher() {
    return List.of("runners/flink/run", "-p", String.valueOf(SLOTS));
  }

  @Override
  Map<String, String> environment() {
    return Map.of(
        "JAVA_HOME",
        Homes.clusterJava().toString(),
        "FLINK_CONF_DIR",
        office.root + "/conf",
        "FLINK_LOG_DIR",
        office.root + "/logs",
        "FLINK_PID_DIR",
        office.root.toString());
  }

  @Override
  void superviseWorker() {
    var _ = taskManager.process().onExit().thenRun(() -> daemon("taskmanager.sh"));
  }

  @Override
  boolean hasGivenJobUp() throws IOException {
    return jobManager.hasLogged("reached terminal state CANCELED");
  }

  @Test
  @Order(5)
  void aDetachedJobCommitsWithoutItsDriver() throws IOException {
    String script = probed("detached", "SET probe.together=" + (SLOTS + 1) + ";");

    submit(List.of("--detached"), "-e", script).expect(0);
    Files.createFile(office.root.resolve("detached/driver-has-ended"));

    Processes.await(
        "the commit",
        () -> office.direct("SELECT count(*) FROM detached").rows().contains(String.valueOf(ROWS)));
    assertEachRowOnce("detached");
    assertThat(office.direct("DESCRIBE FORMATTED detached").out()).contains("hdfs://");
  }

  @Test
  @Order(6)
  void doesNotFillUpWithTheJobsSoFar() {
    for (Started daemon : List.of(taskManager, jobManager)) {
      Processes.await(
          "the end of the jobs' threads in " + daemon.outFile(),
          () -> !OUR_CODE.matcher(ask(daemon, "Thread.print")).find());
      Processes.await(
          "the end of the jobs' class loaders in " + daemon.outFile(),
          () -> {
            Matcher loaders = LOADERS.matcher(ask(daemon, "GC.class_histogram"));
            return !loaders.find() || Integer.parseInt(loaders.group(1)) <= MOST_LOADERS_LEFT;
          });
    }
  }

  private String ask(Started daemon, String command) throws IOException {
    String jcmd = Homes.clusterJava() + "/bin/jcmd";
    String pid = String.valueOf(daemon.process().pid());
    String answer = office.processes.start(Map.of(), List.of(jcmd, pid, command)).expect(0).out();
    assertThat(answer).contains("org.apache.flink.");
    return answer;
  }
}
