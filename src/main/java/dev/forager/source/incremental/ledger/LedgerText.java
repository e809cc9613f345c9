package dev.forager.source.incremental.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.forager.error.ForagerException;
import dev.forager.plan.LineCounts;
import dev.forager.source.file.Head;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Locations;
import dev.forager.source.file.Prefix;
import dev.forager.source.incremental.ledger.LedgerEntry.Absence;
import dev.forager.source.incremental.ledger.LedgerEntry.Review;
import dev.forager.source.incremental.ledger.LedgerEntry.Sighting;
import dev.forager.source.incremental.ledger.LedgerEntry.State;
import dev.forager.source.incremental.ledger.LedgerEntry.Tail;
import dev.forager.source.lines.Landmarks;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The stored form of a ledger, which docs/internals/ledger.md describes: a line for each file. */
final class LedgerText {
  private static final String FORMAT_1 = "forager-ledger 1\n";
  private static final String FORMAT_2 = "forager-ledger 2\n";
  private static final int HEX = 16;
  private static final String UNKNOWN = "-";
  private static final Pattern SPECIAL = Pattern.compile("[%+\t\r\n]");

  private LedgerText() {}

  static String write(List<LedgerEntry> entries) {
    return entries.stream()
        .map(LedgerText::line)
        .sorted()
        .collect(Collectors.joining("", FORMAT_2, ""));
  }

  static List<LedgerEntry> read(String text) {
    boolean first = text.startsWith(FORMAT_1);
    if (!first && !text.startsWith(FORMAT_2)) {
      throw new ForagerException(
          "Cannot read the record of what was loaded before: it is not of the format '"
              + FORMAT_2.strip()
              + "'. If a newer Forager wrote it, load with that.");
    }
    try {
      return text.lines().skip(1).map(line -> entry(new Cursor(line), first)).toList();
    } catch (IllegalArgumentException | NoSuchElementException e) {
      throw new ForagerException(
          "Cannot read the record of what was loaded before: it is damaged ("
              + Locations.detail(e)
              + "). Restore the table's folder from a backup.",
          e);
    }
  }

  private static String line(LedgerEntry entry) {
    Sighting sighting = entry.sighting();
    InputFile file = sighting.file();
    List<Object> fields = new ArrayList<>();
    Collections.addAll(fields, escape(entry.table()), escape(file.path()));
    Collections.addAll(fields, file.length(), file.modified(), file.inode());
    Collections.addAll(fields, Long.toHexString(sighting.seal()), sighting.head().length());
    fields.add(Long.toHexString(sighting.head().checksum()));
    add(entry.loaded(), fields);
    Collections.addAll(fields, entry.state(), escape(entry.note()), entry.absence().since());
    Collections.addAll(fields, entry.absence().gone() ? 1 : 0, file.born());
    Collections.addAll(fields, escape(sighting.origin()), entry.tail(), text(entry.landmarks()));
    Review review = entry.review();
    if (review != null) {
      add(review.seen(), fields);
      Collections.addAll(fields, review.counts().rejected(), review.counts().parsed());
      fields.add(Long.toHexString(review.parsing()));
    }
    return fields.stream().map(String::valueOf).collect(Collectors.joining("\t", "", "\n"));
  }

  private static void add(Prefix prefix, List<Object> fields) {
    Collections.addAll(fields, prefix.bytes(), Long.toHexString(prefix.checksum()));
    Collections.addAll(fields, prefix.lineEnds(), prefix.midLine() ? 1 : 0);
  }

  private static String text(@Nullable Landmarks landmarks) {
    return landmarks == null
        ? UNKNOWN
        : landmarks.hashes().stream()
            .map(hash -> "," + Integer.toHexString(hash))
            .collect(Collectors.joining("", String.valueOf(landmarks.ending()), ""));
  }

  /** Format 1 ends after the day of absence, and has a mere hash where the inode stands. */
  private static LedgerEntry entry(Cursor in, boolean firstFormat) {
    String table = in.text();
    String path = in.text();
    long length = in.number();
    long modified = in.number();
    long inode = in.number();
    long seal = in.hex();
    Head head = new Head((int) in.number(), in.hex());
    Prefix loaded = in.prefix();
    State state = State.valueOf(in.text());
    String note = in.text();
    long since = in.number();
    if (firstFormat) {
      Sighting sighting = new Sighting(new InputFile(path, length, modified), seal, head, "");
      return new LedgerEntry(
          table, sighting, loaded, null, state, Tail.PLAIN, note, null, new Absence(since, false));
    }
    Absence absence = new Absence(since, in.number() != 0);
    InputFile file = new InputFile(path, length, modified, inode, in.number());
    Sighting sighting = new Sighting(file, seal, head, in.text());
    Tail tail = Tail.valueOf(in.text());
    Landmarks landmarks = in.landmarks();
    Review review =
        in.fields.hasNext()
            ? new Review(in.prefix(), new LineCounts(0, in.number(), in.number()), in.hex())
            : null;
    return new LedgerEntry(table, sighting, loaded, landmarks, state, tail, note, review, absence);
  }

  private static String escape(String text) {
    return SPECIAL
        .matcher(text)
        .replaceAll(found -> "%" + HexFormat.of().toHexDigits((byte) found.group().charAt(0)));
  }

  private static final class Cursor {
    private final Iterator<String> fields;

    Cursor(String line) {
      fields = Splitter.on('\t').split(line).iterator();
    }

    String text() {
      return URLDecoder.decode(fields.next(), UTF_8);
    }

    long number() {
      return Long.parseLong(fields.next());
    }

    long hex() {
      return Long.parseUnsignedLong(fields.next(), HEX);
    }

    Prefix prefix() {
      return new Prefix(number(), hex(), number(), number() != 0);
    }

    @Nullable Landmarks landmarks() {
      List<String> parts = Splitter.on(',').splitToList(fields.next());
      return parts.equals(List.of(UNKNOWN))
          ? null
          : new Landmarks(
              parts.stream().skip(1).map(hash -> Integer.parseUnsignedInt(hash, HEX)).toList(),
              Integer.parseInt(parts.get(0)));
    }
  }
}
