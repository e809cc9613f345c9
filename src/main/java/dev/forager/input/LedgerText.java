package dev.forager.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.ForagerException;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stored form of a ledger, which docs/files.md describes: a version, then a line a file. */
final class LedgerText {
  private static final String VERSION = "forager-ledger 1";
  private static final int FIELDS = 15;
  private static final int HEX = 16;
  private static final Pattern SPECIAL = Pattern.compile("[%+\t\r\n]");

  private LedgerText() {}

  static String write(List<LedgerEntry> entries) {
    return entries.stream()
        .map(LedgerText::line)
        .sorted()
        .collect(Collectors.joining("", VERSION + "\n", ""));
  }

  static List<LedgerEntry> read(String text) {
    if (!text.startsWith(VERSION + "\n")) {
      throw new ForagerException(
          "Cannot read the record of what was loaded before: it is not of the format '"
              + VERSION
              + "'. If a newer Forager wrote it, load with that.");
    }
    try {
      return text.lines().skip(1).map(LedgerText::entry).toList();
    } catch (IllegalArgumentException e) {
      throw new ForagerException(
          "Cannot read the record of what was loaded before: it is damaged ("
              + Locations.detail(e)
              + "). Restore the table's _forager folder from a backup.",
          e);
    }
  }

  private static String line(LedgerEntry entry) {
    return Stream.of(
            escape(entry.table()),
            escape(entry.file().path()),
            entry.file().length(),
            entry.file().modified(),
            entry.file().identity(),
            Long.toHexString(entry.seal()),
            entry.head().length(),
            Long.toHexString(entry.head().checksum()),
            entry.loaded().bytes(),
            Long.toHexString(entry.loaded().checksum()),
            entry.loaded().lineEnds(),
            entry.loaded().midLine() ? 1 : 0,
            entry.state(),
            escape(entry.original()),
            entry.missingSince())
        .map(String::valueOf)
        .collect(Collectors.joining("\t", "", "\n"));
  }

  private static LedgerEntry entry(String line) {
    String[] fields = line.split("\t", -1);
    if (fields.length != FIELDS) {
      throw new IllegalArgumentException("a line has " + fields.length + " fields");
    }
    return new LedgerEntry(
        unescape(fields[0]),
        new InputFile(
            unescape(fields[1]),
            Long.parseLong(fields[2]),
            Long.parseLong(fields[3]),
            Integer.parseInt(fields[4])),
        Long.parseUnsignedLong(fields[5], HEX),
        new LedgerEntry.Head(Integer.parseInt(fields[6]), Long.parseUnsignedLong(fields[7], HEX)),
        new LedgerEntry.Prefix(
            Long.parseLong(fields[8]),
            Long.parseUnsignedLong(fields[9], HEX),
            Long.parseLong(fields[10]),
            Integer.parseInt(fields[11]) != 0),
        LedgerEntry.State.valueOf(fields[12]),
        unescape(fields[13]),
        Long.parseLong(fields[14]));
  }

  private static String escape(String text) {
    return SPECIAL
        .matcher(text)
        .replaceAll(found -> "%" + HexFormat.of().toHexDigits((byte) found.group().charAt(0)));
  }

  private static String unescape(String text) {
    return URLDecoder.decode(text, UTF_8);
  }
}
