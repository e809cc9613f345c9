package dev.forager.regex;

import java.util.List;

/** A part of a parsed pattern. */
sealed interface Term {
  int UNBOUNDED = Integer.MAX_VALUE;

  default List<Term> parts() {
    return List.of();
  }

  default boolean canBeEmpty() {
    return parts().stream().allMatch(Term::canBeEmpty);
  }

  default boolean captures() {
    return parts().stream().anyMatch(Term::captures);
  }

  /** Whether it can match in one way only. The JDK repeats such terms by other code. */
  default boolean isRigid() {
    return parts().stream().allMatch(Term::isRigid);
  }

  /** A term around one other. */
  sealed interface Wrapper extends Term {
    Term body();

    @Override
    default List<Term> parts() {
      return List.of(body());
    }
  }

  record Literal(int codePoint) implements Term {
    @Override
    public boolean canBeEmpty() {
      return false;
    }
  }

  record OneOf(CharClass chars) implements Term {
    @Override
    public boolean canBeEmpty() {
      return false;
    }
  }

  record Sequence(List<Term> parts) implements Term {}

  record Alternation(List<Term> parts) implements Term {
    @Override
    public boolean canBeEmpty() {
      return parts.stream().anyMatch(Term::canBeEmpty);
    }

    @Override
    public boolean isRigid() {
      return false;
    }
  }

  record Repeat(Term body, int min, int max, Greed greed) implements Wrapper {
    @Override
    public boolean canBeEmpty() {
      return min == 0 || body.canBeEmpty();
    }

    @Override
    public boolean isRigid() {
      return min == max && body.isRigid();
    }
  }

  record Group(int number, Term body) implements Wrapper {
    @Override
    public boolean captures() {
      return true;
    }
  }

  record Atomic(Term body) implements Wrapper {}

  record Lookahead(Term body, boolean negated) implements Wrapper {
    @Override
    public boolean canBeEmpty() {
      return true;
    }

    @Override
    public boolean isRigid() {
      return true;
    }
  }

  record Check(Assertion assertion) implements Term {}

  enum Greed {
    GREEDY,
    LAZY,
    POSSESSIVE
  }
}
