package dev.forager.runners;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.forager.cli.Site;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.beam.sdk.util.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.SnappyInputStream;

/** The real DataflowRunner, offline. A server on loopback that has nothing stands in for Google. */
class DataflowIT {
  private static final List<String> REQUESTS = new CopyOnWriteArrayList<>();

  private static Office office;
  private static HttpServer google;

  @BeforeAll
  static void start() throws IOException {
    office = new Office("DataflowIT");
    office.keepTablesIn(office.root + "/tables");
    google = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    google.createContext(
        "/",
        exchange -> {
          REQUESTS.add(exchange.getRequestURI().getPath());
          exchange.sendResponseHeaders(404, -1);
          exchange.close();
        });
    google.start();
  }

  @AfterAll
  static void stop() {
    google.stop(0);
    office.close();
  }

  private static String endpoint() {
    return "http://127.0.0.1:" + google.getAddress().getPort() + "/";
  }

  private static Processes.Started launch(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-jar",
                "target/forager-dataflow.jar",
                "--database=work"));
    command.addAll(List.of(arguments));
    Map<String, String> environment = new HashMap<>(office.driverEnvironment());
    environment.put("NO_GCE_CHECK", "true");
    return office.processes.start(environment, command);
  }

  @Test
  void makesAJobGraphWithoutPasswordsAndReturns() throws IOException {
    office.site.file("in/a", "1\n");
    Path script =
        office.site.file(
            "job.hql",
            """
            CREATE TEMPORARY EXTERNAL TABLE lines (n int) LOCATION '${hivevar:input}';
            CREATE TABLE sales (n int, region string) STORED AS ORC;
            INSERT INTO sales SELECT n, 'in ${hivevar:region}' FROM lines;
            """);
    Path graph = office.root.resolve("logs/graph.json");
    Path report = office.root.resolve("logs/report.json");

    launch(
            "--script=" + script,
            "--input=" + office.root.resolve("in"),
            "--region=europe-west1",
            "--report=" + report,
            "--verbose",
            "--runner=DataflowRunner",
            "--project=forager-test",
            "--templateLocation=" + graph,
            "--stagingLocation=" + office.root.resolve("logs/staging"),
            "--gcpTempLocation=" + office.root.resolve("temp"),
            "--filesToStage=" + office.jar,
            "--credentialFactoryClass=org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory",
            "--pathValidatorClass=org.apache.beam.sdk.extensions.gcp.storage.NoopPathValidator",
            "--apiRootUrl=" + endpoint(),
            "--dataflowEndpoint=" + endpoint(),
            "--gcsEndpoint=" + endpoint())
        .expect(0);

    JsonNode job = new ObjectMapper().readTree(graph.toFile());
    JsonNode options = job.at("/environment/sdkPipelineOptions/options");
    assertThat(job.findValues("user_name"))
        .map(name -> name.path("value").asText())
        .contains("Load/Write/Stage 1", "Load/Finish/Commit");
    assertThat(options.get("region").asText()).isEqualTo("europe-west1");
    assertThat(options.get("jdkAddOpenModules").toString()).contains("java.base/java.net");
    assertThat(serializedSteps(job)).contains("in europe-west1").doesNotContain(Office.PASSWORD);
    assertThat(new Site.Result(0, "", "", report).loads().get(0).get("status").asText())
        .isEqualTo("launched");
    Office.assertNoPasswordIn(office.root.resolve("logs"));
    Office.assertNoPasswordIn(office.root.resolve("tables"));
  }

  private static String serializedSteps(JsonNode job) throws IOException {
    StringBuilder all = new StringBuilder();
    for (JsonNode step : job.get("steps")) {
      if (step.get("kind").asText().equals("ParallelDo")) {
        byte[] packed =
            StringUtils.jsonStringToByteArray(step.at("/properties/serialized_fn/value").asText());
        try (InputStream in = new SnappyInputStream(new ByteArrayInputStream(packed))) {
          all.append(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1));
        }
      }
    }
    return all.toString();
  }

  @Test
  void theJarReadsCloudStorage() throws IOException {
    Processes.Started run =
        launch(
            "--hiveconf=fs.gs.auth.service.account.enable=false",
            "--hiveconf=fs.gs.auth.null.enable=true",
            "--hiveconf=fs.gs.storage.root.url=" + endpoint(),
            "-e",
            "ADD FILE gs://bucket/absent.py");

    assertThat(run.expect(1).err()).contains("it is missing");
    assertThat(REQUESTS).contains("/storage/v1/b/bucket/o/absent.py");
  }
}
