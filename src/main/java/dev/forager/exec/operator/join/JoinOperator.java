package dev.forager.exec.operator.join;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.Connective;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.Gather;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.Operator;
import dev.forager.plan.Relation;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A hash join. An output row is only the position of a left row and that of a stored row. */
public final class JoinOperator implements Operator {
  private final JoinKeys.Side keys;
  private final Lookup lookup;
  private final boolean outer;
  private final @Nullable Kernel residual;
  private final Positions leftRows = new Positions();
  private final Positions lookupRows = new Positions();
  private final Positions pairs = new Positions();
  private final Positions kept = new Positions();
  private final boolean[] matched = new boolean[Vectors.BATCH_ROWS];
  private final Flow output;

  public JoinOperator(
      Relation.Join join,
      InputColumns left,
      Flow right,
      ExpressionCompiler compiler,
      LookupBudget budget) {
    JoinKeys sides = JoinKeys.of(join, left, right.scope(), compiler);
    keys = sides.left();
    outer = join.outer();
    lookup = new Lookup(right.scope(), sides.lookup(), budget);
    right.add(lookup);
    Frame frame = new Frame();
    InputColumns both =
        left.gathered(frame, leftRows).followedBy(lookup.gathered(frame, lookupRows));
    List<Kernel> checks =
        join.residuals().stream().map(check -> compiler.condition(check, both)).toList();
    residual = checks.isEmpty() ? null : new Connective(frame, Connective.Kind.AND, checks);
    output = new Flow(both);
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Positions rows) {
    if (!lookup.isLoaded()) {
      throw new IllegalStateException("Rows reached a join before its lookup was loaded");
    }
    ColumnVector[] key = keys.evaluate(rows);
    Arrays.fill(matched, false);
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      // A required key that is NULL finds nothing, because the lookup stored no such row.
      int match = lookup.first(key, row);
      if (match == Gather.NOWHERE && outer && residual == null) {
        add(row, match, null);
      }
      for (; match != Gather.NOWHERE; match = lookup.next(match)) {
        add(row, match, residual);
      }
    }
    flush(residual);
    if (outer && residual != null) {
      for (int i = 0; i < rows.size(); i++) {
        if (!matched[rows.get(i)]) {
          add(rows.get(i), Gather.NOWHERE, null);
        }
      }
      flush(null);
    }
  }

  private void add(int leftRow, int lookupRow, @Nullable Kernel check) {
    leftRows.add(leftRow);
    lookupRows.add(lookupRow);
    if (leftRows.isFull()) {
      flush(check);
    }
  }

  private void flush(@Nullable Kernel check) {
    output.scope().frame().nextBatch();
    pairs.setFirst(leftRows.size());
    if (check == null) {
      output.accept(pairs);
    } else {
      kept.setWhere(check, pairs);
      for (int i = 0; i < kept.size(); i++) {
        matched[leftRows.get(kept.get(i))] = true;
      }
      output.accept(kept);
    }
    leftRows.clear();
    lookupRows.clear();
  }
}
