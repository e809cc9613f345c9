package dev.forager.benchmark;

import dev.forager.api.ForagerIO;
import dev.forager.api.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * The program that the api cases time. It takes a mode, a script's file, the writer's DDL and
 * Beam's options.
 */
public final class ApiLoad {
  private ApiLoad() {}

  public static void main(String[] args) throws IOException {
    Warehouse warehouse = Warehouse.embedded(Path.of("warehouse"));
    String script = Files.readString(Path.of(args[1]));
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(Arrays.copyOfRange(args, 3, args.length)).create());
    switch (args[0]) {
      case "load" -> pipeline.apply(ForagerIO.load(warehouse, script));
      case "read-write" ->
          pipeline
              .apply(ForagerIO.read(warehouse, script))
              .rows()
              .apply(ForagerIO.write(warehouse, "target").withSetup(args[2]));
      default -> throw new IllegalArgumentException("No such mode: " + args[0]);
    }
    pipeline.run().waitUntilFinish();
  }
}
