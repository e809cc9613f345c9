package dev.forager.regex;

import dev.forager.bytes.ByteSearch;
import dev.forager.bytes.Utf8;
import dev.forager.regex.Instruction.Kind;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Runs a program by backtracking, trying what the JDK tries in the same order. Its stack is an
 * array, so the length of a field is no danger.
 */
final class Machine {
  private static final int FAILED = -1;

  /**
   * A frame is an instruction's number and two values, whose meaning depends on the instruction's
   * kind.
   */
  private static final int FRAME = 3;

  private static final int USUAL_STACK = 256 * FRAME;
  private static final int MOST_STACK = (4 << 20) * FRAME;

  /** Going back costs about as much as scanning this many bytes. */
  private static final int BACKTRACK_COST = 16;

  /** Work beyond this suggests exponential backtracking, which remembering failures prevents. */
  private static final int REMEMBER_AFTER = 20_000;

  private static final int MOST_REMEMBERED_BITS = 1 << 26;

  private final Program program;
  private final int[] edges;
  private final BitSet tried = new BitSet();
  private int[] stack = new int[USUAL_STACK];

  private byte[] text = new byte[0];
  private int textStart;
  private int textEnd;
  private long spent;

  /** Where {@link #backtrack} found that the match goes on, and the stack's height there. */
  private int resumeAt;

  private int resumeTop;

  Machine(Program program, int[] edges) {
    this.program = program;
    this.edges = edges;
  }

  boolean matches(byte[] bytes, int start, int end) {
    reset(bytes, start, end);
    return matchesAt(start);
  }

  boolean find(byte[] bytes, int start, int from, int end) {
    reset(bytes, start, end);
    if (program.anchored) {
      return matchesAt(from);
    }
    Instruction entry = program.entry;
    int at = from;
    while (true) {
      if (entry.opener >= 0) {
        at = ByteSearch.indexOf(bytes, at, end, (byte) entry.opener);
        if (at < 0) {
          return false;
        }
      }
      if (entry.mightMatchAt(bytes, at, end) && matchesAt(at)) {
        return true;
      }
      if (at == end) {
        return false;
      }
      int length = Utf8.length(Utf8.decode(bytes, at, end));
      if (length == 4 && !program.plain) {
        throw new LeftToJdk();
      }
      int runEnd = program.skipsFailedRun ? entry.chars.skipAll(bytes, at, end) : at;
      at = Math.max(at + length, runEnd);
    }
  }

  private void reset(byte[] bytes, int start, int end) {
    if (spent > REMEMBER_AFTER) {
      tried.clear();
    }
    if (stack.length > 64 * USUAL_STACK) {
      stack = new int[USUAL_STACK];
    }
    if (program.hasOptionalGroups) {
      Arrays.fill(edges, -1);
    }
    text = bytes;
    textStart = start;
    textEnd = end;
    spent = 0;
  }

  private boolean matchesAt(int from) {
    int to = execute(program.entry, from, 0, true);
    edges[0] = from;
    edges[1] = to;
    return to != FAILED;
  }

  /** Gives the end of the first match from an instruction, using the stack above {@code base}. */
  private int execute(Instruction first, int from, int base, boolean outermost) {
    byte[] bytes = text;
    int end = textEnd;
    int[] slots = edges;
    Instruction instruction = first;
    int at = from;
    int top = base;
    while (true) {
      int to = FAILED;
      Instruction next = instruction.next;
      if (instruction.literalIsAt(bytes, at, end)) {
        slots[instruction.firstSlot] = at + instruction.firstOffset;
        slots[instruction.secondSlot] = at + instruction.secondOffset;
        at += instruction.literalLength;
        Kind kind = instruction.kind;
        if (kind == Kind.RUN || kind == Kind.GREEDY_RUN) {
          to = Runs.longest(instruction, bytes, at, end);
          spent += Math.max(to - at, 0);
          if (kind == Kind.GREEDY_RUN && to != FAILED) {
            int lowest =
                instruction.countsBytes
                    ? at + instruction.min
                    : Runs.shortest(instruction, bytes, at, end);
            to = Runs.lastExit(next, bytes, textStart, lowest, to, end);
            top = to > lowest ? push(top, instruction, to, lowest) : top;
          }
        } else if (kind == Kind.FORK) {
          to = at;
          if (!next.mightLeadOnAt(bytes, at, end)) {
            next = instruction.other;
          } else if (instruction.other.mightMatchAt(bytes, at, end)) {
            top = push(top, instruction, at, 0);
          }
        } else if (kind == Kind.ACCEPT || (kind == Kind.ACCEPT_AT_END && at == end)) {
          return at;
        } else if (kind == Kind.SAVE) {
          top = push(top, instruction, slots[instruction.savedSlot], 0);
          slots[instruction.savedSlot] = at;
          to = at;
        } else if (kind == Kind.LAZY_RUN) {
          to = lazyExit(instruction, Runs.shortest(instruction, bytes, at, end));
          top = to != FAILED ? push(top, instruction, to, 0) : top;
        } else {
          to = kind == Kind.PASS ? at : test(instruction, at, top);
        }
      }
      if (to != FAILED) {
        at = to;
        instruction = next;
      } else {
        int resumed = backtrack(base, top, outermost);
        if (resumed == FAILED) {
          return FAILED;
        }
        instruction = program.instructions[resumed];
        at = resumeAt;
        top = resumeTop;
      }
    }
  }

  private int lazyExit(Instruction run, int from) {
    int to = Runs.firstExit(run, text, from, textEnd);
    spent += from == FAILED ? 0 : (to == FAILED ? (textEnd - from) / Long.BYTES : to - from);
    return to;
  }

  private int test(Instruction instruction, int at, int top) {
    charge();
    return switch (instruction.kind) {
      case CHECK -> instruction.assertion.holds(text, textStart, at, textEnd) ? at : FAILED;
      case ATOMIC -> execute(instruction.other, at, top, false);
      case IF_AHEAD -> execute(instruction.other, at, top, false) != FAILED ? at : FAILED;
      case UNLESS_AHEAD -> execute(instruction.other, at, top, false) == FAILED ? at : FAILED;
      default -> FAILED;
    };
  }

  /**
   * Unwinds to the latest choice that is left, and gives the number of the instruction to go on
   * with.
   */
  private int backtrack(int base, int height, boolean outermost) {
    int top = height;
    charge();
    while (top > base) {
      top -= FRAME;
      Instruction instruction = program.instructions[stack[top]];
      int at = stack[top + 1];
      Instruction next = instruction.next;
      if (instruction.kind == Kind.SAVE) {
        edges[instruction.savedSlot] = at;
        continue;
      }
      if (instruction.kind == Kind.FORK) {
        next = instruction.other;
      } else {
        at =
            instruction.kind == Kind.LAZY_RUN
                ? lazyExit(instruction, instruction.chars.skipOne(text, at, textEnd))
                : Runs.lastExit(next, text, textStart, stack[top + 2], at - 1, textEnd);
        if (at == FAILED) {
          continue;
        }
        stack[top + 1] = at;
        top += FRAME;
      }
      // Within a lookahead or an atomic group, a place that was tried may have succeeded.
      if (spent <= REMEMBER_AFTER || !outermost || isFirstTry(next, at)) {
        resumeAt = at;
        resumeTop = top;
        return next.id;
      }
      charge();
    }
    return FAILED;
  }

  private boolean isFirstTry(Instruction instruction, int at) {
    long bit = (long) (at - textStart) * program.instructions.length + instruction.id;
    if (bit >= MOST_REMEMBERED_BITS) {
      return true;
    }
    boolean first = !tried.get((int) bit);
    tried.set((int) bit);
    return first;
  }

  private void charge() {
    spent += BACKTRACK_COST;
    if (spent > REMEMBER_AFTER && spent > MatchBudget.scannedBytes(textEnd - textStart)) {
      // The JDK remembers some failures within lookaheads and atomic groups, so it may yet finish.
      throw program.plain ? MatchBudget.outOfSteps() : new LeftToJdk();
    }
  }

  private int push(int top, Instruction instruction, int value, int limit) {
    if (top == stack.length) {
      grow();
    }
    stack[top] = instruction.id;
    stack[top + 1] = value;
    stack[top + 2] = limit;
    return top + FRAME;
  }

  private void grow() {
    if (stack.length >= MOST_STACK) {
      throw MatchBudget.outOfStack();
    }
    stack = Arrays.copyOf(stack, 2 * stack.length);
  }
}
