package dev.forager.format.row;

import dev.forager.format.Fault;
import dev.forager.plan.Setting;
import org.jspecify.annotations.Nullable;

/** The rule for a line or a struct whose number of fields is not the declared one. */
public final class FieldCount {

  private enum Policy {
    EXACT,
    ANY
  }

  private final int declared;
  private final long least;
  private final @Nullable Fault tooFew;
  private final @Nullable Fault tooMany;

  /** The rule for the struct at {@code path}, which is empty for a whole line. */
  public FieldCount(RowLayout layout, String path, int declared) {
    this.declared = declared;
    this.least =
        path.isEmpty() ? layout.settings().number(Setting.FIELD_LEAST.key(), declared) : declared;
    boolean any =
        layout.settings().choice(Setting.FIELD_COUNT, Policy.class) == Policy.ANY
            || layout.wantsHiveRows();
    String place = path.isEmpty() ? "" : "column " + path + ": ";
    String expected = " fields (" + declared + " declared)";
    String remedy =
        "check the delimiter and the columns, or SET " + Setting.FIELD_COUNT + "=any to ";
    tooFew = any ? null : new Fault(place + "too few" + expected, remedy + "pad with NULL");
    tooMany = any ? null : new Fault(place + "too many" + expected, remedy + "drop the rest");
  }

  public @Nullable Fault check(int found) {
    if (found > declared) {
      return tooMany;
    }
    return found == declared || found >= least ? null : tooFew;
  }

  /** The account of a line with this many fields, if that is what is wrong with it. */
  public @Nullable String explain(int found) {
    return check(found) == null ? null : "found " + found + (found == 1 ? " field" : " fields");
  }
}
