package dev.forager.sql.syntax;

import java.util.Map;

/**
 * The values that a script is called with.
 *
 * @param variables from {@code --hivevar}; outside quotes they may be pieces of HiveQL, as in Hive
 * @param parameters from {@code --name=value}, as templates pass them; outside quotes they are
 *     single words, unless the script gives them a pattern
 * @param settings from {@code --hiveconf}
 */
public record ScriptArguments(
    Map<String, String> variables, Map<String, String> parameters, Map<String, String> settings) {
  public static final ScriptArguments NONE = new ScriptArguments(Map.of(), Map.of(), Map.of());

  public ScriptArguments {
    variables = Map.copyOf(variables);
    parameters = Map.copyOf(parameters);
    settings = Map.copyOf(settings);
  }
}
