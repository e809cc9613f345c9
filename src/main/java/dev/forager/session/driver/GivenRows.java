package dev.forager.session.driver;

import dev.forager.plan.Column;
import dev.forager.plan.Target;
import java.util.List;

/**
 * Rows that the caller will feed to a load itself. The script sees them as the table {@link
 * #TABLE}.
 *
 * @param mode stands in for the statement's, since Hive's grammar has no overwrite with a column
 *     list
 */
public record GivenRows(List<Column> columns, Target.Mode mode) {
  public static final String TABLE = "forager_given_rows";
}
