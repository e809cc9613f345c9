package dev.forager.regex;

import dev.forager.regex.Assertion.Anchor;
import dev.forager.regex.Instruction.Kind;
import java.util.BitSet;
import java.util.List;

/**
 * Works out what each step needs of the text ahead, so that the machine neither records nor tries
 * the places where backtracking is sure to fail.
 */
final class FirstSets {
  private final List<Instruction> steps;
  private final BitSet[] openings;

  private FirstSets(List<Instruction> steps) {
    this.steps = steps;
    openings = new BitSet[steps.size()];
  }

  static void annotate(List<Instruction> steps) {
    new FirstSets(steps).annotate();
  }

  private void annotate() {
    int[][] needs = new int[Byte.MAX_VALUE + 1][];
    for (Instruction step : steps) {
      BitSet opening = opening(step);
      opening.stream().forEach(value -> step.opensWith[value] = true);
      int lowest = opening.nextSetBit(0);
      if (opening.cardinality() == 1 && lowest <= Byte.MAX_VALUE) {
        needs[lowest] = needs[lowest] == null ? occurrences(lowest) : needs[lowest];
        step.opener = lowest;
        step.openersNeeded = needs[lowest][step.id];
      }
      if (step.isRun() && !step.chars.bytes().intersects(opening(step.next))) {
        // What follows can only begin where the run stops.
        step.kind = Kind.RUN;
      }
    }
  }

  /** The recursion ends, because every loop consumes a character. */
  private BitSet opening(Instruction step) {
    if (openings[step.id] == null) {
      openings[step.id] = step.literalLength > 0 ? of(step.literalByte(0)) : afterPrelude(step);
    }
    return (BitSet) openings[step.id].clone();
  }

  private BitSet afterPrelude(Instruction step) {
    return switch (step.kind) {
      case ACCEPT -> {
        BitSet anything = new BitSet();
        anything.set(0, Instruction.END_OF_TEXT + 1);
        yield anything;
      }
      case ACCEPT_AT_END -> of(Instruction.END_OF_TEXT);
      case RUN, GREEDY_RUN, LAZY_RUN ->
          step.min > 0 ? step.chars.bytes() : union(step.chars.bytes(), opening(step.next));
      case FORK -> union(opening(step.next), opening(step.other));
      case ATOMIC -> opening(step.other);
      case CHECK, PASS, SAVE, IF_AHEAD, UNLESS_AHEAD -> {
        BitSet opening = opening(step.next);
        if (step.assertion == Anchor.END || step.assertion == Anchor.LAST_LINE_END) {
          // U+0085, U+2028 and U+2029 begin with the last two.
          opening.and(of(Instruction.END_OF_TEXT, '\n', '\r', 0xC2, 0xE2));
        }
        yield opening;
      }
    };
  }

  /** For each step, how often the byte occurs at least in the literals from there to the end. */
  private int[] occurrences(int value) {
    int[] counts = new int[steps.size()];
    for (Instruction step : steps) {
      // Steps lead to lower numbers, except into a loop's body, which a match may leave out.
      int count = step.next.id < step.id ? counts[step.next.id] : counts[step.other.id];
      if (step.kind == Kind.FORK && step.other.id < step.id) {
        count = Math.min(count, counts[step.other.id]);
      }
      for (int i = 0; i < step.literalLength; i++) {
        count += step.literalByte(i) == value ? 1 : 0;
      }
      counts[step.id] = count;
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
