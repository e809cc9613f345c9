package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Builds a jar whose classes are on no class path, so that only a script can bring them in. */
public final class UserJar {
  private static final String SOURCE =
      """
      package shop;

      import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.*;

      import java.io.IOException;
      import java.util.*;
      import org.apache.hadoop.hive.ql.metadata.HiveException;
      import org.apache.hadoop.hive.serde2.*;
      import org.apache.hadoop.hive.serde2.objectinspector.*;
      import org.apache.hadoop.io.*;
      import org.apache.hadoop.mapred.*;

      public class Own {
        static StructObjectInspector strings(List<String> names) {
          return ObjectInspectorFactory.getStandardStructObjectInspector(
              names, Collections.nCopies(names.size(), javaStringObjectInspector));
        }

        public static class Initial extends org.apache.hadoop.hive.ql.exec.UDF {
          public String evaluate(String name) {
            return name.substring(0, 1);
          }
        }

        public static class Letters extends org.apache.hadoop.hive.ql.udf.generic.GenericUDTF {
          public StructObjectInspector initialize(ObjectInspector[] arguments) {
            return strings(List.of("letter"));
          }

          public void process(Object[] arguments) throws HiveException {
            for (String letter : arguments[0].toString().split("")) {
              forward(new String[] {letter});
            }
          }

          public void close() {}
        }

        public static class Arrows extends TextInputFormat {
          public RecordReader<LongWritable, Text> getRecordReader(
              InputSplit split, JobConf job, Reporter reporter) throws IOException {
            return new LineRecordReader(job, (FileSplit) split) {
              public boolean next(LongWritable offset, Text line) throws IOException {
                boolean found = super.next(offset, line);
                line.set(line.toString().replace("=>", "\\001"));
                return found;
              }
            };
          }
        }

        public static class Pairs extends AbstractSerDe {
          public ObjectInspector getObjectInspector() {
            return strings(List.of("id", "name"));
          }

          public Object deserialize(Writable line) {
            return line.toString().split("=>");
          }

          public Class<? extends Writable> getSerializedClass() {
            return Text.class;
          }

          public Writable serialize(Object row, ObjectInspector inspector) {
            List<Object> values = ((StructObjectInspector) inspector).getStructFieldsDataAsList(row);
            return new Text(values.get(0) + "=>" + values.get(1));
          }
        }
      }
      """;

  private UserJar() {}

  public static Path build(Path folder) throws IOException {
    String source = Files.writeString(folder.resolve("Own.java"), SOURCE).toString();
    String classes = folder.resolve("classes").toString();
    Path jar = folder.resolve("own.jar");
    run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source);
    run("jar", "cf", jar.toString(), "-C", classes, ".");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said, true);
    int status = ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments);
    assertThat(status).as(said.toString()).isZero();
  }
}
