package dev.forager.regex;

import dev.forager.regex.Assertion.Anchor;
import dev.forager.regex.Instruction.Kind;
import java.util.BitSet;
import java.util.List;

/**
 * Works out what each instruction needs of the text ahead, so that the machine neither records nor
 * tries the places where backtracking is sure to fail.
 */
final class FirstSets {
  private final List<Instruction> instructions;
  private final BitSet[] openings;

  private FirstSets(List<Instruction> instructions) {
    this.instructions = instructions;
    openings = new BitSet[instructions.size()];
  }

  static void annotate(List<Instruction> instructions) {
    new FirstSets(instructions).annotate();
  }

  private void annotate() {
    int[][] needs = new int[Byte.MAX_VALUE + 1][];
    for (Instruction instruction : instructions) {
      BitSet opening = opening(instruction);
      opening.stream().forEach(value -> instruction.opensWith[value] = true);
      int lowest = opening.nextSetBit(0);
      if (opening.cardinality() == 1 && lowest <= Byte.MAX_VALUE) {
        needs[lowest] = needs[lowest] == null ? occurrences(lowest) : needs[lowest];
        instruction.opener = lowest;
        instruction.openersNeeded = needs[lowest][instruction.id];
      }
      if (instruction.isRun() && !instruction.chars.bytes().intersects(opening(instruction.next))) {
        // What follows can only begin where the run stops.
        instruction.kind = Kind.RUN;
      }
    }
  }

  /** The recursion ends, because every loop consumes a character. */
  private BitSet opening(Instruction instruction) {
    if (openings[instruction.id] == null) {
      openings[instruction.id] =
          instruction.literalLength > 0
              ? of(instruction.literalByte(0))
              : afterPrelude(instruction);
    }
    return (BitSet) openings[instruction.id].clone();
  }

  private BitSet afterPrelude(Instruction instruction) {
    return switch (instruction.kind) {
      case ACCEPT -> {
        BitSet anything = new BitSet();
        anything.set(0, Instruction.END_OF_TEXT + 1);
        yield anything;
      }
      case ACCEPT_AT_END -> of(Instruction.END_OF_TEXT);
      case RUN, GREEDY_RUN, LAZY_RUN ->
          instruction.min > 0
              ? instruction.chars.bytes()
              : union(instruction.chars.bytes(), opening(instruction.next));
      case FORK -> union(opening(instruction.next), opening(instruction.other));
      case ATOMIC -> opening(instruction.other);
      case CHECK, PASS, SAVE, IF_AHEAD, UNLESS_AHEAD -> {
        BitSet opening = opening(instruction.next);
        if (instruction.assertion == Anchor.END || instruction.assertion == Anchor.LAST_LINE_END) {
          // U+0085, U+2028 and U+2029 begin with the last two.
          opening.and(of(Instruction.END_OF_TEXT, '\n', '\r', 0xC2, 0xE2));
        }
        yield opening;
      }
    };
  }

  /**
   * For each instruction, how often the byte occurs at least in the literals from there to the end.
   */
  private int[] occurrences(int value) {
    int[] counts = new int[instructions.size()];
    for (Instruction instruction : instructions) {
      // Instructions lead to lower numbers, except into a loop's body, which a match may leave out.
      int count =
          instruction.next.id < instruction.id
              ? counts[instruction.next.id]
              : counts[instruction.other.id];
      if (instruction.kind == Kind.FORK && instruction.other.id < instruction.id) {
        count = Math.min(count, counts[instruction.other.id]);
      }
      for (int i = 0; i < instruction.literalLength; i++) {
        count += instruction.literalByte(i) == value ? 1 : 0;
      }
      counts[instruction.id] = count;
    }
    return counts;
  }

  private static BitSet of(int... values) {
    BitSet set = new BitSet();
    for (int value : values) {
      set.set(value);
    }
    return set;
  }

  private static BitSet union(BitSet set, BitSet more) {
    set.or(more);
    return set;
  }
}
