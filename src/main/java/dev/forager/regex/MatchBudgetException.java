package dev.forager.regex;

import dev.forager.error.ForagerException;

/** A regex needed far more steps or stack for one text than the text's length can explain. */
public final class MatchBudgetException extends ForagerException {
  private static final long serialVersionUID = 1L;

  MatchBudgetException(String budget) {
    super(
        "Cannot finish a match: the regex went past its "
            + budget
            + " budget. Avoid nested repeats such as (a+)+, and prefer a class such as [^ ]* to .*");
  }
}
