package dev.forager.source.lines;

/**
 * The offsets that set a file's header and footer apart from its body. They are counted as Hive
 * counts them, blank lines included. If that finds only blank lines, the file probably has stray
 * ones, and the lines that would be the header or footer without them are in doubt.
 *
 * @param headerEnd lines that begin before this are the header
 * @param bodyStart lines from the header's end up to this are in doubt
 * @param bodyEnd lines from this up to the footer are in doubt
 * @param footerStart lines that begin here or later are the footer
 */
public record Margins(long headerEnd, long bodyStart, long bodyEnd, long footerStart) {
  public boolean isBody(long offset) {
    return offset >= bodyStart && offset < bodyEnd;
  }

  public boolean isHeaderOrFooter(long offset) {
    return offset < headerEnd || offset >= footerStart;
  }
}
