package dev.forager.plan.expression;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/**
 * An expression in the shape of Hive's syntax tree, with its column names resolved. It is what
 * Hive's type checker reads. What the checker makes cannot be serialized, so each worker compiles
 * from this form.
 */
public sealed interface Syntax extends Serializable {
  /** The input's column at this position. */
  record Input(int index) implements Syntax {}

  /** The conversion that Hive applies when a value goes into a column of another type. */
  record Convert(Syntax value, String type) implements Syntax {}

  /** A node of Hive's syntax tree: {@code token} is one of {@code HiveParser}'s constants. */
  record Node(int token, String text, List<Syntax> children) implements Syntax {
    public Node {
      children = List.copyOf(children);
    }

    /** Whether the first child is the name of a function, or the type of a cast. */
    public boolean isFunction() {
      return token == HiveParser.TOK_FUNCTION;
    }

    /** The lower-case name of a function or an operator, also of one that is a keyword. */
    public String name() {
      String written = isFunction() && children.get(0) instanceof Node name ? name.text : text;
      return written.replace("`", "").toLowerCase(Locale.ROOT);
    }

    /**
     * The lower-case name in a call such as {@code f(x)}; null for casts, keywords and the rest.
     */
    public @Nullable String functionName() {
      return isFunction()
              && children.get(0) instanceof Node name
              && name.token == HiveParser.Identifier
          ? name()
          : null;
    }

    /** The children that are values, unlike names, types and the pieces of a literal. */
    public List<Syntax> operands() {
      if (isFunction()) {
        return children.subList(1, children.size());
      }
      if (token == HiveParser.DOT) {
        return children.subList(0, children.size() - 1);
      }
      return text.startsWith("TOK_") ? List.of() : children;
    }

    /** The same function, operator or field of other operands. */
    public Node withOperands(List<Syntax> operands) {
      List<Syntax> all = new ArrayList<>(operands);
      if (isFunction()) {
        all.add(0, children.get(0));
      } else if (token == HiveParser.DOT) {
        all.add(children.get(children.size() - 1));
      }
      return new Node(token, text, all);
    }
  }
}
