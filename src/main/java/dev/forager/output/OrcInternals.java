package dev.forager.output;

import java.lang.reflect.Field;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.ListTreeWriter;
import org.apache.orc.impl.writer.MapTreeWriter;
import org.apache.orc.impl.writer.StringBaseTreeWriter;
import org.apache.orc.impl.writer.StructTreeWriter;
import org.apache.orc.impl.writer.TreeWriter;

/** The one reach into orc-core, which offers no way to plug in a faster dictionary. */
final class OrcInternals {
  private OrcInternals() {}

  /** Must be called before the writer's first row. */
  static void speedUp(WriterImpl writer) {
    try {
      speedUp((TreeWriter) field(WriterImpl.class, "treeWriter").get(writer));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The class path holds an ORC version that Forager does not know", e);
    }
  }

  private static void speedUp(TreeWriter column) throws ReflectiveOperationException {
    if (column instanceof StringBaseTreeWriter) {
      field(StringBaseTreeWriter.class, "dictionary").set(column, new OrcDictionary());
    } else if (column instanceof StructTreeWriter) {
      for (TreeWriter child :
          (TreeWriter[]) field(StructTreeWriter.class, "childrenWriters").get(column)) {
        speedUp(child);
      }
    } else if (column instanceof ListTreeWriter) {
      speedUp((TreeWriter) field(ListTreeWriter.class, "childWriter").get(column));
    } else if (column instanceof MapTreeWriter) {
      speedUp((TreeWriter) field(MapTreeWriter.class, "keyWriter").get(column));
      speedUp((TreeWriter) field(MapTreeWriter.class, "valueWriter").get(column));
    }
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
