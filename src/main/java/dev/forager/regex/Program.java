package dev.forager.regex;

import dev.forager.regex.Instruction.Kind;
import java.util.List;

/** A compiled pattern, which ends either anywhere or only at the end of the text. */
final class Program {
  final Instruction entry;
  final Instruction[] instructions;

  /** Whether some group may take no part in a match. */
  final boolean hasOptionalGroups;

  /** Whether a match can begin only at the start of the text. */
  final boolean anchored;

  /**
   * Whether the pattern only consumes characters and tests anchors. Others can tell a place between
   * two surrogates, where the JDK's search also tries, from the place before them.
   */
  final boolean plain;

  /** Whether a failure at the start of the entry's run implies one at every place within it. */
  final boolean skipsFailedRun;

  Program(Instruction entry, List<Instruction> instructions) {
    this.entry = entry;
    this.instructions = instructions.toArray(Instruction[]::new);
    hasOptionalGroups =
        instructions.stream().anyMatch(instruction -> instruction.kind == Kind.SAVE);
    plain = instructions.stream().allMatch(Program::isPlain);
    boolean bare = entry.literalLength == 0;
    anchored = bare && entry.kind == Kind.CHECK && entry.assertion == Assertion.Anchor.START;
    skipsFailedRun = bare && plain && entry.isRun() && entry.max == Term.UNBOUNDED;
  }

  private static boolean isPlain(Instruction instruction) {
    return switch (instruction.kind) {
      case ATOMIC, IF_AHEAD, UNLESS_AHEAD -> false;
      case CHECK -> instruction.assertion instanceof Assertion.Anchor;
      default -> true;
    };
  }
}
