package dev.forager.runners;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/**
 * A user's function, which the tests put in a jar. It gives a row's number back once it has seen to
 * the settings {@code probe.*}, and leaves a file for each task that tells what the worker saw.
 */
public final class Probe extends GenericUDF {
  private MapredContext context;
  private boolean arrived;

  @Override
  public void configure(MapredContext given) {
    context = given;
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) {
    return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    String row = arguments[0].get().toString();
    Path folder = Path.of(context.getJobConf().get("probe.folder"));
    try {
      if (!arrived) {
        arrived = true;
        arrive(folder);
      }
      if (row.equals(context.getJobConf().get("probe.crash.at"))
          && folder.resolve("crashed").toFile().createNewFile()) {
        Runtime.getRuntime().halt(137);
      }
    } catch (IOException | InterruptedException e) {
      throw new HiveException(e);
    }
    return row;
  }

  /** Waits until {@code probe.together} tasks run at once. */
  private void arrive(Path folder) throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve(UUID.randomUUID() + ".task"),
        context.getJobConf().get("site.keystore.password")
            + " "
            + Probe.class.getProtectionDomain().getCodeSource().getLocation());
    while (true) {
      try (Stream<Path> tasks = Files.list(folder)) {
        if (tasks.count() >= context.getJobConf().getInt("probe.together", 1)) {
          return;
        }
      }
      Thread.sleep(50);
    }
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return "probe";
  }
}
