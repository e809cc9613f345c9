package dev.forager.plan.ddl;

import java.util.Locale;
import java.util.Optional;

/**
 * The classes that {@code STORED AS} stands for. They are spelled out here because Hive's own list
 * loads every format's classes.
 */
public record StoredAs(String input, String output, String serde) {
  private static final String HIVE = "org.apache.hadoop.hive.";
  private static final String IO = HIVE + "ql.io.";
  private static final String HADOOP = "org.apache.hadoop.mapred.";
  private static final String TEXT_OUTPUT = IO + "HiveIgnoreKeyTextOutputFormat";
  private static final String SEQUENCE_OUTPUT = IO + "HiveSequenceFileOutputFormat";

  public static final String DELIMITED_SERDE = HIVE + "serde2.lazy.LazySimpleSerDe";
  public static final String MULTI_DELIMIT_SERDE = HIVE + "serde2.MultiDelimitSerDe";
  public static final String ORC_SERDE = IO + "orc.OrcSerde";
  public static final String NAMES =
      "TEXTFILE, ORC, PARQUET, AVRO, SEQUENCEFILE, RCFILE or JSONFILE";

  public static Optional<StoredAs> named(String name) {
    return Optional.ofNullable(
        switch (name.strip().toLowerCase(Locale.ROOT)) {
          case "textfile" -> of(HADOOP + "TextInputFormat", TEXT_OUTPUT);
          case "sequencefile" -> of(HADOOP + "SequenceFileInputFormat", SEQUENCE_OUTPUT);
          case "jsonfile" ->
              new StoredAs(HADOOP + "TextInputFormat", TEXT_OUTPUT, HIVE + "serde2.JsonSerDe");
          case "orc", "orcfile" ->
              new StoredAs(IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat", ORC_SERDE);
          case "parquet", "parquetfile" ->
              new StoredAs(
                  IO + "parquet.MapredParquetInputFormat",
                  IO + "parquet.MapredParquetOutputFormat",
                  IO + "parquet.serde.ParquetHiveSerDe");
          case "avro", "avrofile" ->
              new StoredAs(
                  IO + "avro.AvroContainerInputFormat",
                  IO + "avro.AvroContainerOutputFormat",
                  HIVE + "serde2.avro.AvroSerDe");
          case "rcfile" ->
              new StoredAs(
                  IO + "RCFileInputFormat",
                  IO + "RCFileOutputFormat",
                  HIVE + "serde2.columnar.LazyBinaryColumnarSerDe");
          default -> null;
        });
  }

  /** {@code INPUTFORMAT ... OUTPUTFORMAT ...}. Hive puts its own writers in place of Hadoop's. */
  public static StoredAs of(String input, String output) {
    return new StoredAs(
        input,
        switch (output) {
          case HADOOP + "TextOutputFormat", IO + "IgnoreKeyTextOutputFormat" -> TEXT_OUTPUT;
          case HADOOP + "SequenceFileOutputFormat" -> SEQUENCE_OUTPUT;
          default -> output;
        },
        DELIMITED_SERDE);
  }
}
