package dev.forager.plan.stage;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A statement's stages, each after those that it needs.
 *
 * @param columnsRead for each source. All stages read the same columns, since a value that is not
 *     read rejects no line
 */
public record StagePlan(
    List<Stage> stages, List<Exchange> exchanges, List<Set<Integer>> columnsRead)
    implements Serializable {

  /** The number of tasks of a stage that does not scan. */
  public int tasksOf(Stage stage) {
    return exchanges.get(stage.received().get(0)).tasks();
  }

  /** The numbers of the stages that need an exchange. */
  public List<Integer> receiversOf(int exchange) {
    return IntStream.range(0, stages.size())
        .filter(number -> stages.get(number).inputs().contains(exchange))
        .boxed()
        .toList();
  }

  /** The numbers of the stages that read a source. */
  public IntStream stagesScanning(int source) {
    return IntStream.range(0, stages.size())
        .filter(number -> stages.get(number).sources().contains(source));
  }

  /** The stage that accounts for a source's lines, which is the last that reads it. */
  public int stageCounting(int source) {
    return stagesScanning(source).max().orElseThrow();
  }
}
