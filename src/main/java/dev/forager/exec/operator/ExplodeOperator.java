package dev.forager.exec.operator;

import dev.forager.exec.builtin.NestedTypes;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.FieldAccess;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.Gather;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.kernel.Slot;
import dev.forager.exec.udf.TableFunction;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFInline;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFPosExplode;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * {@code explode}, {@code posexplode} and {@code inline}, with no object for an element: an output
 * row is only the position of an input row and that of an element.
 */
public final class ExplodeOperator implements Operator {
  private final Kernel collection;
  private final boolean outer;
  private final Positions parents = new Positions();
  private final Positions elements = new Positions();
  private final Positions all = new Positions();
  private final List<Slot> parts;
  private final ColumnVector ordinals = Vectors.create(TypeInfoFactory.intTypeInfo);
  private final Flow output;

  public static boolean replaces(TableFunction function) {
    return function.arguments().size() == 1
        && Set.of(GenericUDTFExplode.class, GenericUDTFPosExplode.class, GenericUDTFInline.class)
            .contains(function.implementation());
  }

  public ExplodeOperator(InputColumns input, Relation.Generate generate, TableFunction function) {
    collection = function.arguments().get(0);
    outer = generate.outer();
    parts = NestedTypes.parts(collection.type()).stream().map(Slot::new).toList();
    Frame frame = new Frame();
    List<Kernel> made = new ArrayList<>();
    if (function.implementation() == GenericUDTFPosExplode.class) {
      Slot positions = new Slot(TypeInfoFactory.intTypeInfo);
      positions.set(ordinals);
      made.add(positions);
    }
    parts.forEach(part -> made.add(new Gather(frame, part, elements)));
    List<Column> columns = generate.generated();
    InputColumns generated =
        new InputColumns(
            frame,
            columns,
            function.implementation() == GenericUDTFInline.class
                ? i -> new FieldAccess(frame, columns.get(i).typeInfo(), made.get(0), i)
                : made::get);
    output = new Flow(input.gathered(frame, parents).followedBy(generated));
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Positions rows) {
    MultiValuedColumnVector values = (MultiValuedColumnVector) collection.evaluate(rows);
    List<ColumnVector> children = Vectors.children(values);
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).set(children.get(i));
    }
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      int slot = Vectors.slot(values, row);
      int length = Vectors.isNull(values, row) ? 0 : (int) values.lengths[slot];
      for (int ordinal = 0; ordinal < length; ordinal++) {
        Cells.setWhole(ordinals, parents.size(), ordinal);
        add(row, (int) values.offsets[slot] + ordinal);
      }
      if (length == 0 && outer) {
        Vectors.setNull(ordinals, parents.size());
        add(row, Gather.NOWHERE);
      }
    }
    flush();
  }

  private void add(int parent, int element) {
    parents.add(parent);
    elements.add(element);
    if (parents.isFull()) {
      flush();
    }
  }

  private void flush() {
    all.setFirst(parents.size());
    output.acceptBatch(all);
    parents.clear();
    elements.clear();
    ordinals.reset();
  }
}
