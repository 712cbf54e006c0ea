package dev.skep.formats.parquet.read;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a column that has one value or NULL for each row.
final class FlatColumnReader implements ColumnReader {
  private final DataType type;
  private final int presentLevel;
  private final PageReader pages;

  /// The row at which the present page's decoders stand.
  private long position;

  private long pageEnd;

  FlatColumnReader(FileColumn.Leaf column, PageReader pages) {
    this.pages = pages;
    type = column.type();
    presentLevel = column.node().definition();
  }

  @Override
  public Vector read(long first, int span, int[] rows, int count) {
    List<Vector> parts = new ArrayList<>(2);
    for (int done = 0; done < count; ) {
      Page page = openPageOf(first + rows[done]);
      skipTo(page, first);
      int from = (int) (position - first);
      int to = (int) Math.min(span, pageEnd - first);
      int found = to == span ? count : Arrays.binarySearch(rows, done, count, to);
      int end = found < 0 ? -found - 1 : found;
      parts.add(
          read(page, from == 0 ? rows : shifted(rows, done, end, from), end - done, to - from));
      position = first + to;
      done = end;
    }
    return Spreading.concatenate(type, parts);
  }

  /// @param row not before any that has been read
  Page openPageOf(long row) {
    while (row >= pageEnd) {
      position = pageEnd;
      pageEnd += pages.next();
    }
    return pages.open();
  }

  @Override
  public void close() {
    pages.close();
  }

  private static int[] shifted(int[] rows, int from, int to, int origin) {
    int[] shifted = new int[to - from];
    for (int i = 0; i < shifted.length; i++) {
      shifted[i] = rows[from + i] - origin;
    }
    return shifted;
  }

  private void skipTo(Page page, long row) {
    while (position < row) {
      int span = (int) Math.min(row - position, Batch.MAX_ROWS);
      page.decoder().skip(readLevels(page, span) instanceof Presence some ? some.present() : span);
      position += span;
    }
  }

  private Vector read(Page page, int[] rows, int count, int span) {
    Presence all = readLevels(page, span);
    if (all == null || all.present() == span) {
      return page.gather(rows, count, span);
    }
    if (count == span) {
      return Spreading.spread(type, page.read(all.present()), all);
    }
    int[] positions = new int[count];
    Presence wanted = all.select(rows, count, positions);
    return Spreading.spread(type, page.gather(positions, wanted.present(), all.present()), wanted);
  }

  /// Which of the next rows have a value; absent if one run says that all do.
  private @Nullable Presence readLevels(Page page, int span) {
    if (page.definitions().skipIfAll(presentLevel, span)) {
      return null;
    }
    long[] bits = Presence.newBits(span);
    page.definitions().readBits(bits, span);
    return Presence.of(bits, span);
  }
}
