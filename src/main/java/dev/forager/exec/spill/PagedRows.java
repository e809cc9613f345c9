package dev.forager.exec.spill;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.forager.bytes.Buffer;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Packed rows that can be read again and again, a page at a time. A page holds at most a batch. The
 * pages that do not fit in memory are on disk.
 */
public final class PagedRows implements AutoCloseable {
  private static final int LARGEST_PAGE = 512 << 10;

  /** A finished page, which is in {@code bytes} or else at {@code address}. */
  private static final class FullPage {
    long endRow;
    byte @Nullable [] bytes;
    long address;
  }

  private final LongSupplier memory;
  private final List<FullPage> full = new ArrayList<>();
  private final Buffer last = new Buffer();
  private final Buffer loaded = new Buffer();
  private @Nullable FullPage loadedPage;
  private @Nullable SpillFile file;
  private int lastRows;
  private long size;
  private long held;

  public PagedRows(LongSupplier memory) {
    this.memory = memory;
  }

  public void add(PackedRow row) {
    if (lastRows == Vectors.BATCH_ROWS || last.length() >= LARGEST_PAGE) {
      finishPage();
    }
    row.appendTo(last);
    lastRows++;
    size++;
  }

  private void finishPage() {
    FullPage page = new FullPage();
    page.endRow = size;
    held += last.length();
    if (held <= memory.getAsLong()) {
      page.bytes = Arrays.copyOf(last.array(), last.length());
    } else {
      file = file == null ? new SpillFile() : file;
      page.address = file.append(SpillFile.NONE, last);
    }
    full.add(page);
    last.clear();
    lastRows = 0;
  }

  public long size() {
    return size;
  }

  public int pages() {
    return full.size() + 1;
  }

  public long firstRowOf(int page) {
    return page == 0 ? 0 : full.get(page - 1).endRow;
  }

  public int pageOf(long row) {
    int found = Collections.binarySearch(Lists.transform(full, page -> page.endRow), row);
    return found >= 0 ? found + 1 : ~found;
  }

  /** A page's rows. The cursor lasts until the next call. */
  public RowCursor read(int number) {
    if (number == full.size()) {
      return RowCursor.over(last.array(), last.length());
    }
    FullPage page = full.get(number);
    if (page.bytes != null) {
      return RowCursor.over(page.bytes, page.bytes.length);
    }
    if (!page.equals(loadedPage)) {
      SpillFile disk = requireNonNull(file);
      disk.read(disk.chunks(page.address).get(0), loaded);
      loadedPage = page;
    }
    return RowCursor.over(loaded.array(), loaded.length());
  }

  public void clear() {
    close();
    full.clear();
    last.clear();
    lastRows = 0;
    size = 0;
    held = 0;
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
