package dev.forager.source;

import static dev.forager.source.Scans.CSV;
import static dev.forager.source.Scans.MULTI;
import static dev.forager.source.Scans.SIMPLE;
import static dev.forager.source.Scans.TEXT;
import static dev.forager.source.Scans.descriptor;
import static dev.forager.source.Scans.gzip;
import static dev.forager.source.Scans.scan;
import static dev.forager.source.Scans.scanInPieces;
import static dev.forager.source.Scans.source;
import static dev.forager.source.Scans.text;
import static dev.forager.source.Scans.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.forager.format.TableCharset;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Descriptor;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.Scans.Outcome;
import dev.forager.source.Scans.Rejected;
import dev.forager.source.account.Reject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people really have them, from their bytes to their rows. */
class TextFilesTest {
  private static final String COLUMNS = "n int; s string";
  private static final String CHARSET = TableCharset.PROPERTY;
  private static final String HEADER = TextLayout.HEADER_LINES;
  private static final String FOOTER = TextLayout.FOOTER_LINES;

  @TempDir Path folder;

  @Test
  void lineEndsMarksAndBlankLinesChangeNoRow() throws IOException {
    write(folder.resolve("a"), "\ufeff1,a\r\n\r\n2,a\r3,a\n  \n\ufeff4,a\0\1b");
    write(folder.resolve("empty.gz"), "");
    write(folder.resolve("mark"), "\ufeff");
    Outcome outcome = scan(text(folder, COLUMNS));
    assertThat(outcome.rows()).containsExactly("1|a", "2|a", "3|a", "4|a\0\1b");
    assertThat(outcome.counts()).isEqualTo(new LineCounts(2, 0, 4));
  }

  @Test
  void aLineOfDelimitersIsNotBlank() throws IOException {
    write(folder.resolve("a"), "\t\n");
    assertThat(scan(text(folder, COLUMNS, "field.delim", "\t")).rows()).containsExactly("NULL|");
  }

  @Test
  void anExtraFieldAfterAMultiByteDelimiterIsAReject() throws IOException {
    write(folder.resolve("a"), "1$@_@$ann$@_@$spare\n2$@_@$bo\n");
    Outcome outcome =
        scan(source(descriptor(folder, COLUMNS, MULTI, TEXT, "field.delim", "$@_@$")));
    assertThat(outcome.rows()).containsExactly("2|bo");
    assertThat(outcome.counts().rejected()).isOne();
  }

  @Test
  void aRecordDelimiterComesFromTheSessionOrTheTable() throws IOException {
    write(folder.resolve("a"), "p<#<#>two\nlines<#>q<#>\n");
    Settings session = Settings.NONE.with(Setting.RECORD_DELIMITER, "<#>");
    assertThat(scan(text(folder, "s string"), session).rows())
        .containsExactly("p<#", "two\nlines", "q");
    assertThat(
            scan(text(folder, "s string", Setting.RECORD_DELIMITER.key(), "q<#>"), session).rows())
        .containsExactly("p<#<#>two\nlines<#>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"|", "@"})
  void gbkTrailBytesAreNeitherDelimitersNorEscapes(String delimiter) throws IOException {
    write(folder.resolve("a"), ("亅丂衆" + delimiter + "亅丂衆\n").getBytes(Charset.forName("GBK")));
    Source source =
        text(
            folder,
            "a string; b string",
            CHARSET,
            "GBK",
            "field.delim",
            delimiter,
            "escape.delim",
            "\\");
    assertThat(scan(source).rows()).containsExactly("亅丂衆|亅丂衆");
  }

  @Test
  void gbkWithGzipQuotesAndARecordDelimiter() throws IOException {
    write(folder.resolve("a.gz"), gzip("1,\"亅,衆\"|2,亅|".getBytes(Charset.forName("GBK"))));
    Descriptor csv =
        descriptor(
            folder,
            "a string; b string",
            CSV,
            TEXT,
            CHARSET,
            "GBK",
            Setting.RECORD_DELIMITER.key(),
            "|");
    assertThat(scan(source(csv)).rows()).containsExactly("1|亅,衆", "2|亅");
  }

  @Test
  void aRejectKeepsItsOwnBytesAndOffsetInAnyCharset() throws IOException {
    String bad = "\u00d6\u00d0\u0081,b";
    write(folder.resolve("a"), ("\u00d6\u00d0,a\n" + bad + "\n").getBytes(ISO_8859_1));
    Source source = text(folder, "a string; b string", CHARSET, "GBK");
    assertThat(scan(source).rejects())
        .extracting(Rejected::offset, Rejected::line, Rejected::raw)
        .containsExactly(tuple(5L, "中\ufffd,b", bad));
    assertThat(scan(source, Settings.NONE.with(Setting.BAD_LINES, "null")).rows())
        .containsExactly("中|a", "中\ufffd|b");
  }

  @Test
  void aByteOrderMarkThatContradictsTheTableNamesTheCause() throws IOException {
    write(folder.resolve("a"), "\ufeff1,中\r\n2,b\r\n".getBytes(UTF_16LE));
    assertThat(scanInPieces(text(folder, COLUMNS, CHARSET, "UTF-16"), Settings.NONE, 3).rows())
        .containsExactly("1|中", "2|b");
    assertThatThrownBy(() -> scan(text(folder, COLUMNS)))
        .hasMessageContaining("'serialization.encoding'='UTF-16LE'");
  }

  @Test
  void aSpreadsheetsLineBreaksStayInTheirCellsAndLineNumbersStayTrue() throws IOException {
    write(folder.resolve("a"), "id,\"long\nname\"\r\n1,\"x\n2,y\"\r\n3,\"cut\r\n4,\"C:\\\"\r\n");
    Source source = source(descriptor(folder, "a string; b string", CSV, TEXT, HEADER, "1"));
    for (int bytes = 1; bytes < 50; bytes++) {
      Outcome outcome = scanInPieces(source, Settings.NONE, bytes);
      assertThat(outcome.rows()).containsExactly("1|x\n2,y", "4|C:\\");
      assertThat(outcome.counts()).isEqualTo(new LineCounts(1, 1, 2));
      assertThat(outcome.summary().samples()).extracting(Reject::line).containsExactly(5L);
    }
  }

  @Test
  void headersAndFootersAreSkippedInEachFileHoweverItIsCut() throws IOException {
    String text = "title\n\nn,s\n1,a\n2,b\n\ntotal\n";
    write(folder.resolve("a"), text);
    write(folder.resolve("b.gz"), gzip(text.getBytes(UTF_8)));
    write(folder.resolve("short"), "title\n");
    for (int bytes = 1; bytes < text.length(); bytes++) {
      Outcome outcome =
          scanInPieces(text(folder, COLUMNS, HEADER, "3", FOOTER, "2"), Settings.NONE, bytes);
      assertThat(outcome.rows()).containsExactly("1|a", "2|b", "1|a", "2|b");
      assertThat(outcome.counts()).isEqualTo(new LineCounts(11, 0, 4));
    }
  }

  @Test
  void aLongFooterOfALargeFile() throws IOException {
    write(folder.resolve("a"), "1,a\n".repeat(200_000) + ("f".repeat(50_000) + "\n").repeat(3));
    assertThat(scanInPieces(text(folder, COLUMNS, FOOTER, "3"), Settings.NONE, 290_000).counts())
        .isEqualTo(new LineCounts(3, 0, 200_000));
  }

  @Test
  void aHeaderOrFooterBehindStrayBlankLinesNeverBecomesARow() throws IOException {
    write(folder.resolve("a"), "\nname\nann\nbo\ntotal\n\n");
    Source source = text(folder, "s string", HEADER, "1", FOOTER, "1");
    Outcome outcome = scan(source);
    assertThat(outcome.rows()).containsExactly("ann", "bo");
    assertThat(outcome.rejects()).extracting(Rejected::line).containsExactly("name", "total");
    assertThat(scan(source, Settings.NONE.with(Setting.BAD_LINES, "null")).rows())
        .containsExactly("name", "ann", "bo", "total");
  }

  @Test
  void aJsonKeyThatWentUnreadIsNotedAcrossTasks() throws IOException {
    write(folder.resolve("a"), "{\"n\":1}\n{\"n\":2,\"hb_uid\":3}\n");
    Descriptor json =
        descriptor(folder, "n int; hbuid int", "org.apache.hadoop.hive.serde2.JsonSerDe", TEXT);
    assertThat(scanInPieces(source(json), Settings.NONE, 5).summary().notes())
        .singleElement()
        .asString()
        .contains("default.src", "hbuid", "hb_uid");
  }

  @Test
  void anLzoTableNeedsNoJar() throws IOException {
    try (OutputStream out =
        new io.airlift.compress.lzo.LzopHadoopStreams()
            .createOutputStream(Files.newOutputStream(folder.resolve("a.lzo")))) {
      out.write("1,a\n".getBytes(UTF_8));
    }
    String format = "com.hadoop.mapred.DeprecatedLzoTextInputFormat";
    assertThat(scan(source(descriptor(folder, COLUMNS, SIMPLE, format))).rows())
        .containsExactly("1|a");
  }
}
