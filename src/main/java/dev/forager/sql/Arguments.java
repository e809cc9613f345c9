package dev.forager.sql;

import java.util.Map;

/**
 * The values that a script is called with.
 *
 * @param variables from {@code --hivevar}; outside quotes they may be pieces of HiveQL, as in Hive
 * @param parameters from {@code --name=value}, as templates pass them; outside quotes they are
 *     single words, unless the script gives them a pattern
 * @param settings from {@code --hiveconf}
 */
public record Arguments(
    Map<String, String> variables, Map<String, String> parameters, Map<String, String> settings) {
  public static final Arguments NONE = new Arguments(Map.of(), Map.of(), Map.of());

  public Arguments {
    variables = Map.copyOf(variables);
    parameters = Map.copyOf(parameters);
    settings = Map.copyOf(settings);
  }
}
