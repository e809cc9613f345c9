package dev.forager.error;

import java.io.Serializable;

/** A place in a script. Lines and columns count from 1. */
public record Position(int line, int column) implements Serializable {
  @Override
  public String toString() {
    return "line " + line + ", column " + column;
  }
}
