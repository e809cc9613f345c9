package dev.forager.exec.window;

import dev.forager.exec.exchange.UnpackedRows;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.PagedRows;
import dev.forager.exec.spill.RowCursor;
import dev.forager.plan.stage.Packing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some whole partitions, by number. The pages that were used last stay unpacked, and
 * each function moves forward through the rows, so it finds its own among them.
 */
final class WindowRows implements AutoCloseable {
  /** One unpacked page, whose first row has the number {@code first}. */
  static final class Page {
    final UnpackedRows rows;
    long first;
    private long end;
    private long lastUse;

    private Page(Packing packing) {
      rows = new UnpackedRows(packing);
    }

    int position(long row) {
      return (int) (row - first);
    }

    private boolean holds(long row) {
      return row >= first && row < end;
    }
  }

  private final Packing packing;
  private final PagedRows stored;
  private final List<Page> unpacked = new ArrayList<>();
  private int mostUnpacked = 4;
  private long first;
  private long uses;
  private @Nullable Page pinned;

  WindowRows(Packing packing, LongSupplier memory) {
    this.packing = packing;
    this.stored = new PagedRows(memory);
  }

  /** Makes room for one more function, with both ends of its frame. */
  void addReader() {
    mostUnpacked += 2;
  }

  void add(PackedRow row) {
    stored.add(row);
  }

  /** Numbers go on from one set of partitions to the next. */
  long first() {
    return first;
  }

  long end() {
    return first + stored.size();
  }

  /** The page of a row. It lasts while two more are asked for. */
  Page pageOf(long row) {
    for (Page page : unpacked) {
      if (page.holds(row)) {
        page.lastUse = ++uses;
        return page;
      }
    }
    return unpack(stored.pageOf(row - first));
  }

  /** The same, but it lasts until the next page is pinned. */
  Page pin(long row) {
    pinned = pageOf(row);
    return pinned;
  }

  private Page unpack(int number) {
    Page page =
        unpacked.stream()
            .filter(each ->
                each.end <= first || (unpacked.size() >= mostUnpacked && !each.equals(pinned)))
            .min(Comparator.comparingLong(each -> each.lastUse))
            .orElse(null);
    if (page == null) {
      page = new Page(packing);
      unpacked.add(page);
    }
    page.rows.clear();
    RowCursor rows = stored.read(number);
    for (PackedRow row = rows.next(); row != null; row = rows.next()) {
      page.rows.add(row);
    }
    page.first = first + stored.firstRowOf(number);
    page.end = page.first + page.rows.size();
    page.lastUse = ++uses;
    return page;
  }

  void clear() {
    first = end();
    stored.clear();
  }

  @Override
  public void close() {
    stored.close();
  }
}
