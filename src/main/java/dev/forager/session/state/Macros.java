package dev.forager.session.state;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.ddl.Macro;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.runtime.CommonToken;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseDriver;

/**
 * A session's macros. As in Hive, a macro keeps calling those that it called when it was made, also
 * after they are dropped or replaced. So each definition has a second name of its own, by which
 * later bodies call it.
 */
final class Macros {
  private final Map<String, Macro> definitions = new HashMap<>();
  private final Map<String, String> current = new HashMap<>();

  void define(Macro macro) {
    ASTNode body = (ASTNode) ParseDriver.adaptor.dupTree(macro.body());
    for (ASTNode node : HiveSyntax.descendants(body)) {
      if (node.getType() == HiveParser.TOK_FUNCTION
          && node.getChild(0).getType() == HiveParser.Identifier) {
        bind(HiveSyntax.child(node, 0));
      }
    }
    if (reached(CallSyntax.namesIn(body)).contains(macro.name())) {
      throw new UsageException(
          "Cannot create the macro %s: it would call itself. Give it another name."
              .formatted(Printable.of(macro.name())));
    }
    String unique = macro.name() + "#" + definitions.size();
    definitions.put(unique, new Macro(macro.name(), macro.parameters(), body));
    current.put(macro.name(), unique);
  }

  private void bind(ASTNode callee) {
    String unique = current.get(HiveSyntax.identifier(callee));
    if (unique != null) {
      callee.token = new CommonToken(callee.token);
      callee.token.setText(unique);
    }
  }

  void drop(String name) {
    current.remove(name);
  }

  Optional<Macro> find(String name) {
    return Optional.ofNullable(definitions.get(current.getOrDefault(name, name)));
  }

  Set<String> names() {
    return Set.copyOf(current.keySet());
  }

  /** The calls, with those that its body makes in place of each macro. */
  Set<String> functionsBehind(Set<String> calls) {
    return reached(calls).stream().filter(name -> find(name).isEmpty()).collect(Collectors.toSet());
  }

  private Set<String> reached(Set<String> calls) {
    Set<String> seen = new HashSet<>(calls);
    Deque<String> open = new ArrayDeque<>(calls);
    while (!open.isEmpty()) {
      find(open.remove())
          .ifPresent(macro ->
              CallSyntax.namesIn(macro.body()).stream().filter(seen::add).forEach(open::add));
    }
    return seen;
  }
}
