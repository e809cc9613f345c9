package dev.forager.plan.expression;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The call of an aggregate function. Only the rows for which {@code filter} is true count.
 *
 * @param function in lower case
 */
public record AggregateCall(
    String function, List<Expression> arguments, Expression filter, String type)
    implements Serializable {
  /** The first value that counts, of any type. The analyzer uses it, and no script can. */
  public static final String FIRST = "$first";

  public AggregateCall {
    arguments = List.copyOf(arguments);
  }

  public AggregateCall where(Expression other) {
    return new AggregateCall(function, arguments, other, type);
  }

  /** The same call of other arguments, and with another filter. */
  public AggregateCall mapping(UnaryOperator<Expression> change) {
    return new AggregateCall(
        function, arguments.stream().map(change).toList(), change.apply(filter), type);
  }

  public Stream<Expression> expressions() {
    return Stream.concat(arguments.stream(), Stream.of(filter));
  }
}
