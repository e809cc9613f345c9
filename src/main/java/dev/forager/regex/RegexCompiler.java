package dev.forager.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.regex.Instruction.Kind;
import dev.forager.regex.Term.Greed;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns terms into instructions, last instruction first. The machine undoes every capture of a
 * failed attempt. The JDK does not always, so the patterns in which that could show raise {@link
 * LeftToJdk}.
 */
final class RegexCompiler {
  private static final int MOST_INSTRUCTIONS = 1000;

  /** Whether a term is matched exactly once, perhaps not at all, or perhaps several times. */
  private enum Place {
    CERTAIN,
    OPTIONAL,
    REPEATED;

    Place optional() {
      return this == CERTAIN ? OPTIONAL : this;
    }
  }

  private final List<Instruction> instructions = new ArrayList<>();

  private RegexCompiler() {}

  static Program compile(Term term, Kind acceptance) {
    RegexCompiler compiler = new RegexCompiler();
    Instruction entry = compiler.compile(term, compiler.add(acceptance), Place.CERTAIN);
    FirstSets.annotate(compiler.instructions);
    return new Program(entry, compiler.instructions);
  }

  private Instruction compile(Term term, Instruction next, Place place) {
    if (term instanceof Term.Literal literal) {
      return literal(literal.codePoint(), next);
    }
    if (term instanceof Term.OneOf one) {
      return run(one.chars(), 1, 1, Greed.POSSESSIVE, next);
    }
    if (term instanceof Term.Alternation) {
      return choice(term.parts(), next, place.optional());
    }
    if (term instanceof Term.Repeat repeat) {
      return repeat(repeat, next, place);
    }
    if (term instanceof Term.Group group) {
      Instruction close = edge(2 * group.number() + 1, next, place);
      return edge(2 * group.number(), compile(group.body(), close, place), place);
    }
    if (term instanceof Term.Atomic atomic) {
      return nested(Kind.ATOMIC, atomic.body(), next);
    }
    if (term instanceof Term.Lookahead ahead) {
      return nested(ahead.negated() ? Kind.UNLESS_AHEAD : Kind.IF_AHEAD, ahead.body(), next);
    }
    if (term instanceof Term.Check check) {
      Instruction instruction = add(Kind.CHECK, next);
      instruction.assertion = check.assertion();
      return instruction;
    }
    Instruction first = next;
    for (int i = term.parts().size() - 1; i >= 0; i--) {
      first = compile(term.parts().get(i), first, place);
    }
    return first;
  }

  private Instruction literal(int codePoint, Instruction next) {
    byte[] bytes = Character.toString(codePoint).getBytes(UTF_8);
    Instruction instruction = next;
    for (int i = bytes.length - 1; i >= 0; i--) {
      instruction = instruction.hasRoomForByte() ? instruction : add(Kind.PASS, instruction);
      instruction.prependByte(bytes[i]);
    }
    return instruction;
  }

  /** An edge that every match passes needs no undoing: the successful attempt writes it last. */
  private Instruction edge(int slot, Instruction next, Place place) {
    if (place == Place.CERTAIN) {
      Instruction instruction = next.hasRoomForEdge() ? next : add(Kind.PASS, next);
      instruction.prependEdge(slot);
      return instruction;
    }
    Instruction instruction = add(Kind.SAVE, next);
    instruction.savedSlot = slot;
    return instruction;
  }

  private Instruction choice(List<Term> branches, Instruction next, Place place) {
    next.shared = true;
    Instruction rest = compile(branches.get(branches.size() - 1), next, place);
    for (int i = branches.size() - 2; i >= 0; i--) {
      rest = fork(compile(branches.get(i), next, place), rest);
    }
    return rest;
  }

  private Instruction nested(Kind kind, Term body, Instruction next) {
    if (body.captures()) {
      throw new LeftToJdk();
    }
    Instruction inner = compile(body, add(Kind.ACCEPT), Place.OPTIONAL);
    Instruction instruction = add(kind, next);
    instruction.other = inner;
    return instruction;
  }

  private Instruction repeat(Term.Repeat repeat, Instruction next, Place place) {
    Term body = repeat.body();
    int min = repeat.min();
    int max = repeat.max();
    if (body instanceof Term.OneOf one && (repeat.greed() != Greed.LAZY || max == Term.UNBOUNDED)) {
      return run(one.chars(), min, max, repeat.greed(), next);
    }
    boolean loops = min != 0 || max != 1;
    if (loops && (body.canBeEmpty() || keepsStaleGroups(body, place) || min > MOST_INSTRUCTIONS)) {
      throw new LeftToJdk();
    }
    if (repeat.greed() == Greed.POSSESSIVE) {
      // The JDK never goes back into an earlier turn, even to reach the minimum.
      Term turns = new Term.Repeat(new Term.Atomic(body), min, max, Greed.GREEDY);
      return nested(Kind.ATOMIC, turns, next);
    }
    Place inside = loops ? Place.REPEATED : place.optional();
    next.shared = true;
    Instruction first = next;
    if (max == Term.UNBOUNDED) {
      first = star(body, repeat.greed(), next);
    } else {
      for (int i = min; i < max; i++) {
        Instruction turn = compile(body, first, inside);
        first = repeat.greed() == Greed.LAZY ? fork(next, turn) : fork(turn, next);
      }
    }
    for (int i = 0; i < min; i++) {
      first = compile(body, first, inside);
    }
    return first;
  }

  /**
   * When the JDK repeats a rigid group, the groups within it keep what a turn that was given back
   * captured, and within another loop the group itself keeps the first round's text.
   */
  private static boolean keepsStaleGroups(Term body, Place place) {
    Term inner = body instanceof Term.Group group && place != Place.REPEATED ? group.body() : body;
    return body.isRigid() && inner.captures();
  }

  private Instruction star(Term body, Greed greed, Instruction next) {
    if (greed == Greed.GREEDY && body instanceof Term.Alternation && body.parts().size() == 2) {
      for (int i = 0; i < 2; i++) {
        Term rare = body.parts().get(1 - i);
        if (body.parts().get(i) instanceof Term.OneOf common && excludes(common.chars(), rare)) {
          // (?:[^"\\]|\\.)* tries the same ends in the same order as [^"\\]*(?:\\.[^"\\]*)*
          Term run = new Term.Repeat(common, 0, Term.UNBOUNDED, greed);
          Instruction rest = star(new Term.Sequence(List.of(rare, run)), greed, next);
          return compile(run, rest, Place.REPEATED);
        }
      }
    }
    Instruction loop = fork(next, next);
    loop.shared = true;
    Instruction turn = compile(body, loop, Place.REPEATED);
    if (greed == Greed.LAZY) {
      loop.other = turn;
    } else {
      loop.next = turn;
    }
    return loop;
  }

  private static boolean excludes(CharClass chars, Term term) {
    Term first = term instanceof Term.Sequence ? term.parts().get(0) : term;
    return first instanceof Term.Literal literal
        && literal.codePoint() <= Byte.MAX_VALUE
        && !chars.bytes().get(literal.codePoint());
  }

  private Instruction run(CharClass chars, int min, int max, Greed greed, Instruction next) {
    boolean givesBack = min < max && greed != Greed.POSSESSIVE;
    Instruction instruction =
        add(!givesBack ? Kind.RUN : greed == Greed.LAZY ? Kind.LAZY_RUN : Kind.GREEDY_RUN, next);
    instruction.chars = chars;
    instruction.min = min;
    instruction.max = max;
    instruction.countsBytes = chars.isAscii() || (min <= 1 && max == Term.UNBOUNDED);
    return instruction;
  }

  private Instruction fork(Instruction preferred, Instruction other) {
    Instruction instruction = add(Kind.FORK, preferred);
    instruction.other = other;
    return instruction;
  }

  private Instruction add(Kind kind, Instruction next) {
    Instruction instruction = add(kind);
    instruction.next = next;
    return instruction;
  }

  private Instruction add(Kind kind) {
    if (instructions.size() == MOST_INSTRUCTIONS) {
      throw new LeftToJdk();
    }
    Instruction instruction = new Instruction(instructions.size(), kind);
    instructions.add(instruction);
    return instruction;
  }
}
