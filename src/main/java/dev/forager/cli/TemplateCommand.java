package dev.forager.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.forager.catalog.SiteFiles;
import dev.forager.sql.syntax.Parameter;
import dev.forager.sql.syntax.Script;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code forager template -f FILE}. */
@Command(
    name = "template",
    description = "Prints a script's metadata.json for a Dataflow Flex Template.",
    usageHelpWidth = 100)
final class TemplateCommand implements Runnable {
  private final Streams streams;

  @Mixin final ScriptOptions source = new ScriptOptions();
  @Mixin final CommonOptions common = new CommonOptions();

  TemplateCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    Script script = source.read(streams.in(), SiteFiles.read());
    ObjectNode metadata = JsonNodeFactory.instance.objectNode().put("name", source.name());
    ArrayNode parameters = metadata.putArray("parameters");
    for (Parameter parameter : script.parameters()) {
      String help =
          parameter.help() == null || parameter.help().isEmpty()
              ? "The script's variable " + parameter.name()
              : parameter.help();
      ObjectNode entry =
          parameters
              .addObject()
              .put("name", parameter.name())
              .put("label", parameter.name())
              .put(
                  "helpText",
                  parameter.defaultValue() == null
                      ? help
                      : help + " (default: " + parameter.defaultValue() + ")")
              .put("isOptional", parameter.defaultValue() != null);
      if (parameter.pattern() != null) {
        entry.putArray("regexes").add("^(" + parameter.pattern() + ")$");
      }
    }
    streams.print(metadata.toPrettyString() + "\n");
  }
}
