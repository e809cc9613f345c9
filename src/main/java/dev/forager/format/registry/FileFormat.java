package dev.forager.format.registry;

import com.google.common.collect.ImmutableList;
import dev.forager.plan.ddl.StoredAs;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What holds the rows: the containers that Forager knows, each with its InputFormats and its
 * OutputFormats, Hive 4's own name first. Hive's list of them would load every format's classes.
 */
public enum FileFormat {
  ORC(
      new Signature("ORC", "OrcInputFormat", "ORC.*ORC."),
      List.of("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat"),
      List.of("org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat")),
  PARQUET(
      new Signature("Parquet", "ParquetInputFormat", "PAR1.*PAR1"),
      List.of("org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat"),
      List.of("org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat")),
  AVRO(
      new Signature("Avro", "AvroContainerInputFormat", "Obj\\x01.*"),
      List.of("org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat"),
      List.of("org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat")),
  SEQUENCE(
      new Signature("SequenceFile", "SequenceFileInputFormat", "SEQ[\\x01-\\x06].*"),
      List.of("org.apache.hadoop.mapred.SequenceFileInputFormat"),
      List.of(
          "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat",
          "org.apache.hadoop.mapred.SequenceFileOutputFormat")),
  RCFILE(
      null,
      List.of("org.apache.hadoop.hive.ql.io.RCFileInputFormat"),
      List.of("org.apache.hadoop.hive.ql.io.RCFileOutputFormat")),
  /** Any bytes may be text, so it comes after the others that have a signature. */
  TEXT(
      new Signature("text", "org.apache.hadoop.mapred.TextInputFormat", ".*"),
      List.of(
          "org.apache.hadoop.mapred.TextInputFormat",
          "org.apache.hadoop.mapreduce.lib.input.TextInputFormat"),
      List.of(
          "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
          "org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat",
          "org.apache.hadoop.mapred.TextOutputFormat")),
  /** Text whose InputFormat passes over any file that is not named {@code *.lzo}. */
  LZO_TEXT(null, List.of("com.hadoop.mapred.DeprecatedLzoTextInputFormat"), List.of()),
  /** A user's own class, which may take anything. */
  OTHER(null, List.of(), List.of());

  /** What {@link #storedAs(String)} takes, for messages. */
  public static final String STORED_AS_NAMES =
      "TEXTFILE, ORC, PARQUET, AVRO, SEQUENCEFILE, RCFILE or JSONFILE";

  /** How many bytes of each end of a file {@link #ofEnds} takes. */
  public static final int END_BYTES = 4;

  private static final Pattern ROWS_ONLY =
      Pattern.compile("org\\.apache\\.hadoop\\.hive\\.ql\\.io\\.(orc|parquet|avro|RCFile).*");

  /**
   * How files of a format are recognized.
   *
   * @param inputSuffix how the names of InputFormats for such files end, also other vendors'
   * @param ends a regex for the first bytes and then the last
   */
  private record Signature(String title, String inputSuffix, String ends) {}

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
  private final @Nullable Signature signature;

  private final ImmutableList<String> inputs;
  private final ImmutableList<String> outputs;

  FileFormat(@Nullable Signature signature, List<String> inputs, List<String> outputs) {
    this.signature = signature;
    this.inputs = ImmutableList.copyOf(inputs);
    this.outputs = ImmutableList.copyOf(outputs);
  }

  /** The classes that {@code STORED AS name} stands for. */
  public static Optional<StoredAs> storedAs(String name) {
    return Optional.ofNullable(
        switch (name.strip().toLowerCase(Locale.ROOT)) {
          case "textfile" -> TEXT.holding(RowFormat.DELIMITED);
          case "sequencefile" -> SEQUENCE.holding(RowFormat.DELIMITED);
          case "jsonfile" -> TEXT.holding(RowFormat.HIVE_JSON);
          case "orc", "orcfile" -> ORC.holding(RowFormat.ORC);
          case "parquet", "parquetfile" -> PARQUET.holding(RowFormat.PARQUET);
          case "avro", "avrofile" -> AVRO.holding(RowFormat.AVRO);
          case "rcfile" -> RCFILE.holding(RowFormat.COLUMNAR);
          default -> null;
        });
  }

  /** {@code INPUTFORMAT ... OUTPUTFORMAT ...}. Hive puts its own writers in place of Hadoop's. */
  public static StoredAs storedAs(String input, String output) {
    FileFormat known = ofOutput(output);
    return new StoredAs(
        input, known == OTHER ? output : known.outputs.get(0), RowFormat.DELIMITED.className());
  }

  /** The classes of a table of such files and rows. */
  public StoredAs holding(RowFormat rows) {
    return new StoredAs(inputs.get(0), outputs.get(0), rows.className());
  }

  public static FileFormat ofInput(String className) {
    return find(format -> format.inputs.contains(className));
  }

  public static FileFormat ofOutput(String className) {
    return find(format -> format.outputs.contains(className));
  }

  /**
   * The format whose signature an InputFormat's files bear, or else {@link #OTHER}. It is part of a
   * table's stored fingerprint, so its answers must not change.
   */
  public static FileFormat expectedBy(String inputFormat) {
    return find(
        format -> format.signature != null && inputFormat.endsWith(format.signature.inputSuffix()));
  }

  /** The format of a file, from its first and last bytes as ISO-8859-1. */
  public static FileFormat ofEnds(String ends) {
    return find(format ->
        format.signature != null
            && Pattern.compile(format.signature.ends(), Pattern.DOTALL).matcher(ends).matches());
  }

  /** Such files have no header, although their tables often inherit a text table's count. */
  static boolean holdsOnlyRows(String inputFormat) {
    return ROWS_ONLY.matcher(inputFormat).matches();
  }

  /** The format's name in a sentence. */
  public String title() {
    return signature == null ? name() : signature.title();
  }

  /** Whether a file can be read without the table's properties. */
  public boolean describesItself() {
    return this == ORC || this == PARQUET || this == AVRO;
  }

  private static FileFormat find(Predicate<FileFormat> test) {
    return Arrays.stream(values()).filter(test).findFirst().orElse(OTHER);
  }
}
