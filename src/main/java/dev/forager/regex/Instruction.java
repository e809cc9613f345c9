package dev.forager.regex;

import dev.forager.bytes.ByteSearch;

/**
 * One instruction of the machine. Dispatch costs as much as the work, so each also carries a
 * prelude: the literal text and the group edges that come before it. A field of a log line, with
 * its separator and quotes, is then one instruction.
 *
 * <p>The fields are set while a {@link Program} is made, and never change afterwards.
 */
final class Instruction {
  /** The index in {@link #opensWith} that stands for the end of the text. */
  static final int END_OF_TEXT = 256;

  /** The whole match's start is stored last, so unused edges may write there, without a test. */
  private static final int NO_SLOT = 0;

  enum Kind {
    /** Only the prelude. */
    PASS,
    /** A run of a class that never gives back. */
    RUN,
    GREEDY_RUN,
    LAZY_RUN,
    /** Goes to {@code next}, or failing that to {@code other}. */
    FORK,
    /** Stores a group's edge that backtracking must undo. */
    SAVE,
    CHECK,
    /** Takes the first match of the program at {@code other}. */
    ATOMIC,
    IF_AHEAD,
    UNLESS_AHEAD,
    ACCEPT,
    ACCEPT_AT_END
  }

  final int id;
  Kind kind;
  Instruction next = this;
  Instruction other = this;

  /** Whether several instructions lead here, so that the prelude is closed. */
  boolean shared;

  long literal;
  long literalMask;
  int literalLength;
  int firstSlot = NO_SLOT;
  int firstOffset;
  int secondSlot = NO_SLOT;
  int secondOffset;

  CharClass chars = CharClass.NOTHING;
  int min;
  int max;

  /** Whether a run's bounds may be counted in bytes rather than in characters. */
  boolean countsBytes;

  int savedSlot;
  Assertion assertion = Assertion.Anchor.START;

  /** The bytes at which this instruction might succeed. */
  final boolean[] opensWith = new boolean[END_OF_TEXT + 1];

  /** The one ASCII byte in {@link #opensWith}, or -1 if it holds anything else. */
  int opener = -1;

  /** How often the opener occurs, at least, in any text that matches from here. */
  int openersNeeded;

  Instruction(int id, Kind kind) {
    this.id = id;
    this.kind = kind;
  }

  boolean hasRoomForByte() {
    return !shared && literalLength < Long.BYTES;
  }

  void prependByte(byte value) {
    literal = literal << Byte.SIZE | (value & 0xFF);
    literalMask = literalMask << Byte.SIZE | 0xFF;
    literalLength++;
    firstOffset++;
    secondOffset++;
  }

  boolean hasRoomForEdge() {
    return !shared && secondSlot == NO_SLOT;
  }

  void prependEdge(int slot) {
    secondSlot = firstSlot;
    secondOffset = firstOffset;
    firstSlot = slot;
    firstOffset = 0;
  }

  int literalByte(int index) {
    return (int) (literal >>> (Byte.SIZE * index)) & 0xFF;
  }

  boolean isRun() {
    return kind == Kind.RUN || kind == Kind.GREEDY_RUN || kind == Kind.LAZY_RUN;
  }

  boolean literalIsAt(byte[] bytes, int at, int end) {
    return literalLength <= end - at && (ByteSearch.paddedWord(bytes, at) & literalMask) == literal;
  }

  /** Like {@link #mightMatchAt}, but also looks past a branch that is only a literal. */
  boolean mightLeadOnAt(byte[] bytes, int at, int end) {
    return mightMatchAt(bytes, at, end)
        && (kind != Kind.PASS || next.mightMatchAt(bytes, at + literalLength, end));
  }

  /** False only if this instruction is sure to fail here. */
  boolean mightMatchAt(byte[] bytes, int at, int end) {
    return opensWith[at < end ? bytes[at] & 0xFF : END_OF_TEXT] && literalIsAt(bytes, at, end);
  }
}
