package dev.forager.sink.orc;

import java.lang.reflect.Field;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.PositionedOutputStream;
import org.apache.orc.impl.RunLengthIntegerWriterV2;
import org.apache.orc.impl.SerializationUtils;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.ListTreeWriter;
import org.apache.orc.impl.writer.MapTreeWriter;
import org.apache.orc.impl.writer.StringBaseTreeWriter;
import org.apache.orc.impl.writer.StructTreeWriter;
import org.apache.orc.impl.writer.TreeWriter;
import org.jspecify.annotations.Nullable;

/** The one reach into orc-core, which offers no way to plug in faster parts. */
final class OrcInternals {
  private OrcInternals() {}

  /**
   * Replaces the dictionaries and integer encoders of a writer that has no rows yet.
   *
   * <p>If orc-core has changed, the parts that were not reached stay its own, which only costs
   * time.
   *
   * @return the dictionary of each top-level column, or null for one that is not text; none after a
   *     failure
   */
  static @Nullable OrcDictionary[] replaceParts(WriterImpl writer) {
    try {
      return replaceInFields((TreeWriter) field(WriterImpl.class, "treeWriter").get(writer));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return new OrcDictionary[0];
    }
  }

  private static @Nullable OrcDictionary[] replaceInFields(TreeWriter struct)
      throws ReflectiveOperationException {
    TreeWriter[] fields =
        (TreeWriter[]) field(StructTreeWriter.class, "childrenWriters").get(struct);
    @Nullable OrcDictionary[] dictionaries = new OrcDictionary[fields.length];
    for (int i = 0; i < fields.length; i++) {
      dictionaries[i] = replace(fields[i]);
    }
    return dictionaries;
  }

  private static @Nullable OrcDictionary replace(TreeWriter column)
      throws ReflectiveOperationException {
    replaceIntegers(column);
    if (column instanceof StringBaseTreeWriter) {
      OrcDictionary dictionary = new OrcDictionary();
      field(StringBaseTreeWriter.class, "dictionary").set(column, dictionary);
      return dictionary;
    }
    if (column instanceof StructTreeWriter) {
      replaceInFields(column);
    } else if (column instanceof ListTreeWriter) {
      replace((TreeWriter) field(ListTreeWriter.class, "childWriter").get(column));
    } else if (column instanceof MapTreeWriter) {
      replace((TreeWriter) field(MapTreeWriter.class, "keyWriter").get(column));
      replace((TreeWriter) field(MapTreeWriter.class, "valueWriter").get(column));
    }
    return null;
  }

  private static void replaceIntegers(TreeWriter column) throws ReflectiveOperationException {
    for (Field field : FieldUtils.getAllFieldsList(column.getClass())) {
      if (field.getType() == IntegerWriter.class
          && FieldUtils.readField(field, column, true) instanceof RunLengthIntegerWriterV2 plain) {
        Class<?> type = RunLengthIntegerWriterV2.class;
        field.set(
            column,
            new OrcIntegers(
                (PositionedOutputStream) field(type, "output").get(plain),
                field(type, "signed").getBoolean(plain),
                field(type, "alignedBitpacking").getBoolean(plain),
                (SerializationUtils) field(type, "utils").get(plain)));
      }
    }
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
