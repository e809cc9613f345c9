package dev.forager.session.driver;

import dev.forager.error.ForagerException;
import dev.forager.source.incremental.ledger.HeldFile;
import java.util.List;

/** An incremental load has committed, but without some files. */
public final class HeldBackException extends ForagerException {
  private static final long serialVersionUID = 1L;

  HeldBackException(List<HeldFile> files) {
    super(HeldFile.summary(files));
  }
}
